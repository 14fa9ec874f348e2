package io.tickbus.internal.inbox;

import io.tickbus.Idle;
import io.tickbus.internal.ring.Sleepers;
import io.tickbus.internal.util.Nap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.BusySpinIdleStrategy;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.YieldingIdleStrategy;
import org.jspecify.annotations.Nullable;

/** How one worker's thread waits for messages. */
final class Idler {
    private static final int SPINS = 100;
    private static final int YIELDS = 10;
    private static final long MIN_NAP_NANOS = TimeUnit.MICROSECONDS.toNanos(20);
    private static final long MAX_NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    /** Longer than any frame, so that a running game never pays for a wake-up. */
    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final int FULL_BATCH = 512;
    private static final long STAND_BACK_NANOS = TimeUnit.MICROSECONDS.toNanos(5);

    private final IdleStrategy strategy;
    private final boolean sleeps;
    private final Sleepers sleepers;
    private final BooleanSupplier work;
    private final Nap nap = new Nap();
    /** How often it has spun or yielded since it last worked. Counted only where parks are coarse. */
    private int rounds;

    private boolean idling;
    private long idleSince;

    /** {@code work} must go by what is claimed, as {@link Sleepers} explains. */
    Idler(Idle idle, Sleepers sleepers, BooleanSupplier work) {
        this.sleepers = sleepers;
        this.work = work;
        sleeps = idle == Idle.SLEEP;
        strategy = switch (idle) {
            case SLEEP -> new BackoffIdleStrategy(SPINS, YIELDS, MIN_NAP_NANOS, MAX_NAP_NANOS);
            case YIELD -> YieldingIdleStrategy.INSTANCE;
            case SPIN -> BusySpinIdleStrategy.INSTANCE;
        };
    }

    void idle() {
        Thread.interrupted(); // a worker ends only by closing, and an interrupt would cut every nap short
        if (sleeps && isQuiet()) {
            sleepers.sleepUnless(work);
            reset();
        } else if (!sleeps || !Nap.areParksCoarse()) {
            strategy.idle();
        } else if (rounds < SPINS + YIELDS) {
            rounds++;
            strategy.idle();
        } else {
            nap.take(MAX_NAP_NANOS); // where the strategy would begin to park
        }
    }

    /** Ends a nap or a sleep of the worker's thread. */
    void wake(@Nullable Thread worker) {
        nap.wake(worker);
    }

    /**
     * Follows a batch of {@code taken} messages. Several but few means that this thread is on a busy poster's heels,
     * where each read costs the poster a cache line. Standing back for a moment speeds up both.
     */
    void worked(int taken) {
        reset();
        if (taken > 1 && taken < FULL_BATCH) {
            for (long start = System.nanoTime(); System.nanoTime() - start < STAND_BACK_NANOS; ) {
                Thread.onSpinWait();
            }
        }
    }

    private void reset() {
        idling = false;
        rounds = 0;
        strategy.reset();
    }

    private boolean isQuiet() {
        long now = System.nanoTime();
        if (!idling) {
            idling = true;
            idleSince = now;
        }
        return now - idleSince >= QUIET_NANOS;
    }
}
