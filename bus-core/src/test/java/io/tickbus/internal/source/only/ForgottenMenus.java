package io.tickbus.internal.source.only;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.Inbox;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.List;
import java.util.stream.Stream;

/** A game with the default limits, in which two inboxes that take one topic are never drained. */
final class ForgottenMenus {
    private ForgottenMenus() {}

    public static void main(String[] args) {
        Bus bus = Bus.create();
        Inbox game = bus.openInbox("game");
        List<Inbox> menus = Stream.of("menu", "map")
                .map(name -> bus.inbox(name).only(Ping.TOPIC).open())
                .toList();

        assertThatExceptionOfType(BusFullException.class).isThrownBy(() -> {
            while (true) {
                Ping.post(bus, 0, 1024);
                game.drain();
            }
        });
        game.drain();
        bus.post(Pong.TOPIC);

        assertThat(game.drain()).isEqualTo(1);
        System.out.println(menus.stream().map(Inbox::drain).toList());
    }
}
