package io.tickbus.aeron.internal.session;

import static io.tickbus.aeron.internal.session.Home.CORE;

import io.tickbus.Inbox;
import io.tickbus.aeron.internal.transport.Sockets;
import io.tickbus.internal.spi.Alarm;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets a bridge's thread sleep until a packet or a post comes.
 *
 * <p>Waking a thread that waits on sockets takes a lock, which a post must not. So the post unparks a second thread, as
 * it would a worker, and that one does nothing but pass the call on.
 */
final class Sleep implements AutoCloseable {
    private final Thread waker;
    private final Alarm alarm;
    private volatile @Nullable Sockets awaited;
    private volatile boolean closed;

    Sleep(Inbox inbox, String threadName) {
        waker = new Thread(this::passCallsOn, threadName);
        waker.setDaemon(true);
        alarm = CORE.alarm(inbox, waker);
        try {
            waker.start();
        } catch (Throwable noThread) {
            alarm.close();
            throw noThread;
        }
    }

    /** Returns false, at once, if a message is on its way or the bus is closed. It may also end for no reason. */
    boolean take(Sockets sockets, long millis) {
        awaited = sockets; // before the alarm is set, so that its call finds them
        if (!alarm.set()) {
            return false;
        }
        sockets.await(millis);
        return true;
    }

    /** Ends a sleep that has begun. Any thread may call this. */
    void wake() {
        LockSupport.unpark(waker);
    }

    private void passCallsOn() {
        while (!closed) {
            LockSupport.park(this);
            Thread.interrupted(); // or it would never park again
            Sockets sockets = awaited;
            if (sockets != null) {
                sockets.wake();
            }
        }
    }

    /** Ends the second thread. It waits through interrupts, since that thread runs none of the game's code. */
    @Override
    public void close() {
        alarm.close();
        awaited = null;
        closed = true;
        wake();
        boolean interrupted = false;
        while (waker.isAlive()) {
            try {
                waker.join();
            } catch (InterruptedException later) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
