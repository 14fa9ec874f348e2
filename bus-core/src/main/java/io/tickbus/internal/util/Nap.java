package io.tickbus.internal.util;

import java.io.File;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A short sleep of one thread, which another may end early. Like a park, it may also end for no reason, and an interrupt
 * ends it and stays set.
 *
 * <p>On most systems it is a park. On Windows a timed park lasts until the next tick of the system's timer, which by
 * default comes every 15.6 ms. HotSpot asks Windows for a tick of 1 ms during {@link Thread#sleep} and {@link Object#wait},
 * unless their time is a multiple of 10 ms. So there a nap is one of those, and the fine timer is on only while a thread
 * naps. Agrona's {@code HighResolutionTimer} would need a thread, and has one switch that the game may be using too.
 */
public final class Nap {
    private static final long MILLISECOND = 1_000_000;

    /** Whether the present nap, or else the next, is to end at once. Guarded by this, and used only on Windows. */
    private boolean woken;

    /** It is a method since a static initialiser that met the end of the stack would break this class for good. */
    public static boolean areParksCoarse() {
        return File.separatorChar == '\\';
    }

    /** Takes a nap that nobody needs to end early. */
    public static void sleep(long nanos) {
        if (!areParksCoarse()) {
            LockSupport.parkNanos(nanos);
            return;
        }
        try {
            Thread.sleep(fineMillis(nanos));
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }

    /** Naps until the time is up or {@link #wake} is called. A call of that since the last nap counts too. */
    public void take(long nanos) {
        if (areParksCoarse()) {
            await(fineMillis(nanos));
        } else {
            LockSupport.parkNanos(nanos);
        }
    }

    @SuppressWarnings("WaitNotInLoop") // the caller has the loop
    private synchronized void await(long millis) {
        try {
            if (!woken) {
                wait(millis);
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
        woken = false;
    }

    /** Ends the nap of the thread that takes this one, and unparks that thread. */
    public void wake(@Nullable Thread napper) {
        LockSupport.unpark(napper);
        if (areParksCoarse()) {
            synchronized (this) {
                woken = true;
                notifyAll();
            }
        }
    }

    private static long fineMillis(long nanos) {
        long millis = Math.max(1, nanos / MILLISECOND);
        return millis % 10 == 0 ? millis - 1 : millis;
    }
}
