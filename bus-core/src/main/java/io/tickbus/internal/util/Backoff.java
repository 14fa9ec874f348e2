package io.tickbus.internal.util;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How a thread waits for another that will not signal it: it spins, then yields, then naps. Unlike Agrona's strategies
 * this keeps no state but the time that the wait began, so a wait allocates nothing.
 */
public final class Backoff {
    /** The timeout of a wait that has none. */
    public static final long FOREVER = Long.MAX_VALUE;

    private static final long SPIN_NANOS = 20_000;
    private static final long YIELD_NANOS = 200_000;
    private static final long MAX_NAP_NANOS = 1_000_000;
    private static final long MIN_WATCH_NANOS = 100_000_000;
    private static final int SPINS = 32;

    private Backoff() {}

    /**
     * Pauses the longer the longer the wait since {@code start} has lasted. An interrupt is left set, and does not cut
     * the pause short.
     *
     * @return false once the wait has timed out
     */
    public static boolean pause(long start, long timeoutNanos) {
        return pause(start, timeoutNanos, null);
    }

    /** As {@link #pause(long, long)}, but whoever wakes {@code nap} cuts the pause short. */
    public static boolean pause(long start, long timeoutNanos, @Nullable Nap nap) {
        long waited = System.nanoTime() - start;
        if (waited >= timeoutNanos) {
            return false;
        }
        if (waited < YIELD_NANOS) {
            spinOrYield(waited);
        } else {
            nap(nap, Math.min(Math.min(waited / 4, MAX_NAP_NANOS), timeoutNanos - waited));
        }
        return true;
    }

    /** Pauses without a nap, in a wait that has lasted so long. */
    public static void spinOrYield(long waitedNanos) {
        if (waitedNanos < SPIN_NANOS) {
            for (int i = 0; i < SPINS; i++) {
                Thread.onSpinWait();
            }
        } else {
            Thread.yield();
        }
    }

    /** As {@link #pause}, for a thread that will be woken. It looks up by itself only for what cannot signal. */
    public static boolean pauseUntilWoken(long start, long timeoutNanos, Nap nap) {
        long left = left(start, timeoutNanos);
        if (left <= 0 || !isLong(start)) {
            return pause(start, timeoutNanos, nap);
        }
        nap(nap, Math.min(left, Math.max(MIN_WATCH_NANOS, System.nanoTime() - start)));
        return true;
    }

    private static void nap(@Nullable Nap nap, long nanos) {
        boolean interrupted = Thread.interrupted();
        if (nap == null) {
            Nap.sleep(nanos);
        } else {
            nap.take(nanos);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Tells whether the wait since {@code start} is past spinning and yielding, so that dearer means are worth it. */
    public static boolean isLong(long start) {
        return System.nanoTime() - start >= YIELD_NANOS;
    }

    /** Returns what is left of a timeout, which is 0 or less once it has run out. */
    public static long left(long start, long timeoutNanos) {
        return timeoutNanos - (System.nanoTime() - start);
    }

    /** Waits through interrupts, which it leaves set. Returns false if the condition still holds at the timeout. */
    public static boolean awaitWhile(BooleanSupplier condition, long start, long timeoutNanos) {
        while (condition.getAsBoolean()) {
            if (!pause(start, timeoutNanos)) {
                return false;
            }
        }
        return true;
    }

    public static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
