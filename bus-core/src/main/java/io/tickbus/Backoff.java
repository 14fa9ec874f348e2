package io.tickbus;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * How a thread waits for another that will not signal it. Unlike Agrona's strategies this keeps no state, so a wait
 * allocates nothing.
 */
final class Backoff {
    private static final long SPIN_NANOS = 20_000;
    private static final long YIELD_NANOS = 200_000;
    private static final long MAX_NAP_NANOS = 1_000_000;
    private static final int SPINS = 32;

    private Backoff() {}

    /** Pauses the longer the longer the wait since {@code start} has lasted. Returns false once it has timed out. */
    static boolean pause(long start, long timeoutNanos) {
        long waited = System.nanoTime() - start;
        if (waited >= timeoutNanos) {
            return false;
        }
        if (waited < SPIN_NANOS) {
            for (int i = 0; i < SPINS; i++) {
                Thread.onSpinWait();
            }
        } else if (waited < YIELD_NANOS) {
            Thread.yield();
        } else {
            LockSupport.parkNanos(Math.min(Math.min(waited / 4, MAX_NAP_NANOS), timeoutNanos - waited));
        }
        return true;
    }

    /** Waits through interrupts, which it leaves set. Returns false if the condition still holds at the timeout. */
    static boolean awaitWhile(BooleanSupplier condition, long start, long timeoutNanos) {
        boolean interrupted = false;
        while (condition.getAsBoolean() && pause(start, timeoutNanos)) {
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return !condition.getAsBoolean();
    }

    static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
