package io.tickbus.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Batch;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Generation;
import io.tickbus.harness.Ping;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The limit of retained values holds however a value is posted, and stops nothing else. */
class KeyLimitTest extends BusFixture {
    private static final int MOST_KEYS = 1 << 20;

    private void timerAtTheLimit(Inbox game, boolean inStep) {
        heard.clear();
        try (Timeline timeline = bus.newTimeline()) {
            assertThat(draft(0).to(-9).retain().postEvery(timeline, 1)).isNotZero();
            assertThat(draft(1).to(-1).postAfter(timeline, 2)).isNotZero();
            assertThat(draft(2).to(-1).postAfter(timeline, 4)).isNotZero();
            Runnable advance = inStep ? () -> timeline.advance(3, game) : () -> timeline.advance(3);

            assertThatThrownBy(advance::run).hasMessageContainingAll("1048576", "target -9", "timer");
            game.drain();
            assertThat(heard).containsExactly(1);
            advance.run();
            game.drain();

            assertThat(heard).containsExactly(1, 2);
            assertThat(timeline.now()).isEqualTo(6);
        }
    }

    /** One test, since it takes a while to get there. */
    @Test
    @Tag(Generation.IRRELEVANT)
    void batchesAndTimersStopAtTheLimitAndGoOn() {
        use(builder(1024));
        for (int key = 0; key < MOST_KEYS - 2; key++) {
            draft(0).to(key).retain().post();
        }
        Inbox game = bus.openInbox("game");
        game.subscribe(Ping.TOPIC, -1, this::noteNumber);
        Batch batch = bus.newBatch(8);
        for (int key : List.of(-2, -2, 5, -3, -3)) {
            Ping.draft(batch, 0).to(key).retain().post();
        }
        assertThatThrownBy(() -> Ping.draft(batch, 0).to(-4).retain().post()).hasMessageContaining("1048576");

        draft(0).to(-5).retain().post();
        assertThatThrownBy(batch::flush).hasMessageContainingAll("1048576", "target -3");
        bus.forget(Ping.TOPIC, -5);
        batch.flush();
        assertThat(game.drain()).isEqualTo(7);

        timerAtTheLimit(game, false);
        timerAtTheLimit(game, true);
    }
}
