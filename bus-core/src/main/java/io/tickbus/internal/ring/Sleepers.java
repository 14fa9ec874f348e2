package io.tickbus.internal.ring;

import io.tickbus.internal.util.Copies;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * The threads that park until something is posted.
 *
 * <p>A sleeper raises the flag and then looks for work; a poster claims, by compare-and-set, and later looks at the
 * flag. Each has a full fence between its two steps, so at least one sees the other. Publishing has no such fence,
 * which is why a sleeper must look at what is claimed and not at what is published.
 */
public final class Sleepers {
    private volatile boolean present;
    private volatile Thread[] threads = {};

    Sleepers() {}

    public synchronized void add(Thread thread) {
        threads = Copies.with(threads, thread);
    }

    public synchronized void remove(Thread thread) {
        threads = Copies.without(threads, thread);
    }

    /** Parks the caller, which was added, unless there is work. It may return for no reason. */
    public void sleepUnless(BooleanSupplier work) {
        raiseFlag();
        if (!work.getAsBoolean()) {
            LockSupport.park(this);
        }
    }

    /** Has the next post unpark every thread that was added. Look for work after this, and before sleeping. */
    public void raiseFlag() {
        present = true;
        VarHandle.fullFence(); // pairs with the compare-and-set before wake()
    }

    /** Wakes whoever sleeps. Call it after making work with a volatile store or a compare-and-set. */
    public void wake() {
        if (present) {
            unparkAll();
        }
    }

    private void unparkAll() {
        present = false;
        try {
            for (Thread thread : threads) {
                LockSupport.unpark(thread);
            }
        } catch (Throwable overflow) {
            present = true; // so that the next call wakes the rest
            throw overflow;
        }
    }
}
