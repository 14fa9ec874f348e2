package io.tickbus.internal.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Scope;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Hook;
import io.tickbus.harness.Kind;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A scope that a handler enables hears the message being delivered, if its turn is still to come. */
class EnablingTest extends BusFixture {
    @ParameterizedTest
    @EnumSource
    void evenIfThatHandlerWasTheLastOnTheRoute(Hook enabler) {
        for (Kind kind : Kind.values()) {
            for (Hook hook : enabler == Hook.AFTER_DRAIN ? List.of(enabler) : List.of(Hook.values())) {
                use(builder());
                assertHears(open(kind), enabler, hook);
            }
        }
    }

    private void assertHears(Recipient game, Hook enabler, Hook hook) {
        AtomicBoolean armed = new AtomicBoolean();
        Scope earlier = game.scope().newScope(1);
        Scope later = game.scope().newScope(-1);
        Hook.TOPIC.subscribe(bus, earlier, () -> heard.add("earlier"));
        hook.subscribe(bus, later, () -> heard.add("later"));
        enabler.subscribe(bus, game.scope(), () -> {
            earlier.setEnabled(armed.get());
            later.setEnabled(armed.get());
        });

        for (int before : List.of(0, Ping.HOT)) {
            armed.set(false);
            earlier.setEnabled(false);
            later.setEnabled(false);
            IntStream.range(0, before).forEach(i -> Hook.post(bus));
            game.deliver();
            heard.clear();

            armed.set(true);
            Hook.post(bus);
            game.deliver();

            assertThat(heard)
                    .as("%s on %s, after %d messages", hook, game.scope(), before)
                    .containsExactly("later");
        }
    }
}
