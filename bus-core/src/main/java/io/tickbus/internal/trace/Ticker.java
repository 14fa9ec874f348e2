package io.tickbus.internal.trace;

import io.tickbus.internal.util.Nap;
import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadFactory;

/** Counts milliseconds on a thread of its own, so that a {@link Lane} can tell by one load that time has passed. */
final class Ticker {
    private static final long PERIOD_NANOS = 1_000_000;

    /** Only its changes mean anything. */
    volatile long tick;

    volatile boolean stopped;

    /** It ticks until it is stopped, or until {@code owner} is collected, as that of a bus that nobody closed is. */
    void start(Object owner, ThreadFactory threads) {
        WeakReference<Object> needed = new WeakReference<>(owner);
        threads.newThread(() -> run(needed)).start();
    }

    private void run(WeakReference<Object> needed) {
        for (long count = 1; !stopped && needed.get() != null; count++) {
            Thread.interrupted(); // or it would never sleep again
            Nap.sleep(PERIOD_NANOS);
            tick = count;
        }
    }
}
