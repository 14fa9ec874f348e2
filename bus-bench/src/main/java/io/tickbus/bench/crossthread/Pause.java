package io.tickbus.bench.crossthread;

import java.util.concurrent.TimeUnit;

/**
 * The pause that a Tickbus worker takes after a small batch, for the peers. A receiver on the poster's heels costs the
 * poster a cache line with each read, so standing back speeds up both.
 */
final class Pause {
    static final int FULL_BATCH = 512;
    static final long STAND_BACK_NANOS = TimeUnit.MICROSECONDS.toNanos(5);

    private Pause() {}

    static void after(long taken) {
        if (taken > 1 && taken < FULL_BATCH) {
            for (long start = System.nanoTime(); System.nanoTime() - start < STAND_BACK_NANOS; ) {
                Thread.onSpinWait();
            }
        }
    }
}
