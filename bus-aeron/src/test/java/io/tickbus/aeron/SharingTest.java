package io.tickbus.aeron;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import org.junit.jupiter.api.Test;

/** How peers share a bus with each other and with its game. */
class SharingTest extends BridgeFixture {
    private static final int CAPACITY = 64;
    private static final int FRAMES = 100;

    private final String address = Way.IPC.freeAddress();

    @Test
    void peerThatFloodsDoesNotTakeAllTheRoomFromALaterOne() throws Exception {
        Node server = node(
                "server",
                Bus.builder().capacity(CAPACITY),
                bridge -> bridge.receive(Numbered.TOPIC).listen(address));
        Inbox game = server.bus.openInbox("game");
        Node ada = node("ada", bridge -> bridge.send(Numbered.TOPIC).connect(address));
        Waits.forPeers(server.bridge, 1);
        Node bob = node("bob", bridge -> bridge.send(Numbered.TOPIC).connect(address));
        Waits.forPeers(server.bridge, 2);
        int count = 2 * CAPACITY * FRAMES;
        Numbered.post(ada.bus, 1, 0, count);
        Numbered.post(bob.bus, 2, 0, count);
        Waits.until(() -> ada.bridge.stats().sent() + bob.bridge.stats().sent() == 2L * count, server.bridge::stats);

        for (int frame = 0; frame < FRAMES; frame++) {
            Waits.until(() -> game.backlog() >= CAPACITY, server.bridge::stats);
            game.drain();
        }
        long least = Math.min(server.count(1), server.count(2));
        game.close();

        assertThat(least).isGreaterThan(CAPACITY * FRAMES / 4);
    }
}
