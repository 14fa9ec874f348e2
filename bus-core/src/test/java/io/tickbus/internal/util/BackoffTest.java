package io.tickbus.internal.util;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.Background;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A wait is given its start, so these tests can say how old it is without waiting. */
class BackoffTest {
    private static final long HOUR = HOURS.toNanos(1);

    private static long anHourAgo() {
        return System.nanoTime() - HOUR;
    }

    @Test
    void givesUpAtItsTimeoutAndNoSooner() {
        assertThat(Backoff.pause(anHourAgo(), HOUR)).isFalse();
        assertThat(Backoff.pause(anHourAgo(), HOUR + HOUR / 10)).isTrue();
        assertThat(Backoff.pause(anHourAgo(), Backoff.FOREVER)).isTrue();
        assertThat(Backoff.pause(System.nanoTime(), 0)).isFalse();
        assertThat(Backoff.left(anHourAgo(), HOUR)).isNotPositive();
        assertThat(Backoff.left(anHourAgo(), Backoff.FOREVER)).isPositive();
    }

    @Test
    void conditionThatHasEndedCountsEvenPastTheTimeout() {
        assertThat(Backoff.awaitWhile(() -> false, anHourAgo(), 0)).isTrue();
        assertThat(Backoff.awaitWhile(() -> true, anHourAgo(), HOUR)).isFalse();
    }

    @Test
    void longWaitSleepsThroughAnInterruptAndLeavesItSet() throws Exception {
        AtomicBoolean holds = new AtomicBoolean(true);
        Background<Boolean> wait = Background.call(() -> {
                    Thread.currentThread().interrupt();
                    return Backoff.awaitWhile(holds::get, anHourAgo(), Backoff.FOREVER) && Thread.interrupted();
                })
                .blocked();

        holds.set(false);

        assertThat(wait.join()).isTrue();
    }
}
