package io.tickbus.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import org.junit.jupiter.api.Test;

class TotalsTest {
    private static final Topic<Void> PING = Topic.named("totals.ping");

    @Test
    void aMessageNotTakenOrMiscountedIsADisagreement() {
        try (Bus bus = Bus.builder().profiling(true).build()) {
            Inbox inbox = bus.openInbox("gameplay");
            bus.post(PING);
            bus.post(PING);
            inbox.drain(1);
            assertThat(new Totals(bus.stats(), topic -> 2).disagreements()).contains("taken by gameplay: 1, not 2");

            inbox.drain();
            assertThat(new Totals(bus.stats(), topic -> 2).disagreements()).isEmpty();
            assertThat(new Totals(bus.stats(), topic -> 3).disagreements())
                    .containsExactly("totals.ping counted: 3, not 2");
        }
    }
}
