package io.tickbus.internal.ring;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Batch;
import io.tickbus.Draft;
import io.tickbus.Inbox;
import io.tickbus.Publisher;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A post that finds no room is refused only when all of its time has passed. A waiter joins the line after 200
 * microseconds, so the timeouts lie on both sides of that. Only lower bounds are held, which a slow machine cannot break.
 */
@ParameterizedClass
@ValueSource(longs = {150, 1_000, 20_000})
class TimedPostTest extends BusFixture {
    private static final int CAPACITY = 8;
    /** A short wait is repeated, since a cold call takes longer than its timeout whatever it does. */
    private static final long MICROS_IN_ALL = 20_000;

    private final long micros;

    TimedPostTest(long micros) {
        this.micros = micros;
        useFixedRing(CAPACITY);
    }

    @Test
    void waitsOutItsTimeOnAFullRing() throws Exception {
        openUndrained("game");
        pings(CAPACITY);

        assertRefusedOnlyAtTheTimeout(bus);
    }

    @Test
    void waitsOutItsTimeInAFullBatch() throws Exception {
        openUndrained("game");
        pings(CAPACITY);
        Batch batch = bus.newBatch(2);
        Ping.post(batch, 0, 2);

        assertRefusedOnlyAtTheTimeout(batch);
    }

    @Test
    void waitsOutItsTimeForAnInboxThatTakesOnlyItsTopic() throws Exception {
        Inbox saver = bus.inbox("saver").only(Ping.TOPIC).open();
        pings(CAPACITY);

        assertRefusedOnlyAtTheTimeout(bus);
        assertThat(saver.backlog()).isEqualTo(CAPACITY);
    }

    @Test
    void waitsOutItsTimeBehindAnotherWaiter() throws Exception {
        Inbox game = bus.openInbox("game");
        pings(CAPACITY);
        Background<Boolean> first =
                Background.call(() -> draft(-1).tryPost(1, HOURS)).blocked();

        assertRefusedOnlyAtTheTimeout(bus);

        game.drain();
        assertThat(first.join()).isTrue();
    }

    private void assertRefusedOnlyAtTheTimeout(Publisher publisher) throws InterruptedException {
        for (long spent = 0; spent < MICROS_IN_ALL; spent += micros) {
            Draft<Ping> draft = Ping.draft(publisher, -2);

            long start = System.nanoTime();
            boolean posted = draft.tryPost(micros, MICROSECONDS);
            long waited = System.nanoTime() - start;

            assertThat(posted).isFalse();
            assertThat(waited).as("nanoseconds waited").isGreaterThanOrEqualTo(MICROSECONDS.toNanos(micros));
        }
    }
}
