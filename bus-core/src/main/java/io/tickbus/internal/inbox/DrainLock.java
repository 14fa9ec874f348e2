package io.tickbus.internal.inbox;

import io.tickbus.internal.scope.Closing;
import io.tickbus.internal.scope.ScopeNode;
import io.tickbus.internal.util.Backoff;
import io.tickbus.internal.util.Copies;
import io.tickbus.internal.util.Exits;
import io.tickbus.internal.util.Threads;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The right to run an inbox's handlers, which one thread has at a time. Nobody waits for it: a second drain is refused.
 * Only a scope that is closing waits, for the handler that is running, and if it gives up it leaves its resources here.
 *
 * <p>The holder frees it by storing null in {@link #unnumbered} and then {@link #NOBODY} in {@link #holder}, with no call,
 * which a stack overflow cannot stop. Then it calls {@link #closeDeferred}.
 */
final class DrainLock {
    static final long NOBODY = 0;

    private static final ScopeNode[] NO_SCOPES = {};
    private static final AtomicLongFieldUpdater<DrainLock> HOLDER =
            AtomicLongFieldUpdater.newUpdater(DrainLock.class, "holder");

    /**
     * The {@linkplain Threads#numberOf number} of the thread that holds it, since storing a reference costs a collector's
     * barrier. Setting it acquires all that the last holder, whichever it was, released.
     */
    volatile long holder = NOBODY;
    /** The holder, if it has no number of its own. */
    @Nullable
    Thread unnumbered;

    private final InboxCore core;
    /** No handler that was found on the routes before this version is running. */
    private volatile long acknowledged;
    /** Closed scopes whose resources wait for the handler that is running. Stored under the inbox's lock. */
    private volatile ScopeNode[] toClose = NO_SCOPES;

    DrainLock(InboxCore core) {
        this.core = core;
    }

    /** {@code number} is the calling thread's. */
    void acquire(long number) {
        Thread thread = number == Threads.UNNUMBERED ? Thread.currentThread() : null;
        if (!HOLDER.compareAndSet(this, NOBODY, number)) {
            throw busy();
        }
        if (thread != null) {
            unnumbered = thread;
        }
    }

    /**
     * The fence between freeing this and {@link #closeDeferred} is a quarter of a dispatch, so only an inbox whose scopes
     * can be left here pays for it. If this throws, it has not freed the lock.
     */
    boolean tryReleaseWithNoFence() {
        if (unnumbered != null || core.takesPartInOwning()) {
            return false;
        }
        HOLDER.lazySet(this, NOBODY); // pairs with acquire()
        return true;
    }

    IllegalStateException busy() {
        return new IllegalStateException(
                core + " is already being drained; drain from one thread at a time, and never inside its own handler");
    }

    boolean isHeld() {
        return holder != NOBODY;
    }

    /** {@code number} is the calling thread's. */
    boolean isHeldByCaller(long number) {
        return holder == number && (number != Threads.UNNUMBERED || unnumbered == Thread.currentThread());
    }

    boolean isHeldBy(Thread thread) {
        long number = Threads.numberOf(thread);
        return holder == number && (number != Threads.UNNUMBERED || unnumbered == thread);
    }

    /** Says, while no handler runs, that the routes are known to be at {@code version}. */
    void acknowledge(long version) {
        if (acknowledged != version) {
            acknowledged = version; // releases what the handlers did to awaitHandlersBefore()
        }
    }

    boolean awaitHandlersBefore(long version, long timeoutNanos) {
        return Backoff.awaitWhile(() -> runsHandlerBefore(version), System.nanoTime(), timeoutNanos);
    }

    private boolean runsHandlerBefore(long version) {
        return isHeld() && !isHeldBy(Thread.currentThread()) && acknowledged < version && !isHolderExiting();
    }

    private boolean isHolderExiting() {
        for (Thread thread : Exits.threads()) {
            if (isHeldBy(thread)) {
                return true;
            }
        }
        return false;
    }

    /** The caller then looks at the holder again. The holder does the reverse, so one sees the other. */
    void closeLater(ScopeNode scope) {
        synchronized (core) {
            toClose = Copies.with(Copies.without(toClose, scope), scope);
        }
    }

    void closeDeferred() {
        if (toClose.length > 0) {
            closeAllDeferred();
        }
    }

    private void closeAllDeferred() {
        while (toClose.length > 0) {
            ScopeNode scope;
            synchronized (core) {
                if (toClose.length == 0) {
                    return;
                }
                scope = toClose[0];
                toClose = Copies.removing(toClose, 0);
            }
            try {
                Closing.close(scope, null, core.bus.closeNanos());
            } catch (RuntimeException | Error failure) {
                core.failures.failedAside(scope, "while its resources were closed", failure);
            }
        }
    }
}
