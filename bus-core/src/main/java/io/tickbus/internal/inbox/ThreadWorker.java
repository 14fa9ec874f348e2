package io.tickbus.internal.inbox;

import io.tickbus.Idle;
import io.tickbus.Worker;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.ring.RingChain;
import io.tickbus.internal.scope.Closing;
import io.tickbus.internal.scope.ScopeNode;
import io.tickbus.internal.source.Arrears;
import io.tickbus.internal.source.Brake;
import io.tickbus.internal.source.Requests;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.util.Backoff;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Exits;
import io.tickbus.internal.util.Text;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An inbox that is drained in a loop by a thread of its own. */
public final class ThreadWorker extends ScopeNode implements Worker {
    final InboxCore core;

    private final RingChain bus;
    private final Source source;
    private final Arrears arrears;
    private final Idler idler;
    private final FlushMarks marks = new FlushMarks();

    /** Null until it is started, and again once it is known to have ended, since a thread holds a class loader. */
    private volatile @Nullable Thread thread;
    /** The last sequence whose handlers, and the afterDrain actions after them, have returned. */
    private volatile long handled;
    /** The same for the {@link Requests} for arrears. */
    private volatile long requestsHandled;

    private volatile boolean stopped;
    /** A close has given up on this worker, so later ones do not wait for it again. */
    private volatile boolean overdue;

    ThreadWorker(InboxCore core, Idle idle) {
        super(core);
        this.core = core;
        bus = core.bus.chain();
        source = core.source;
        arrears = core.keeper.repayment;
        idler = new Idler(idle, bus.sleepers(), this::mustStayAwake); // here, so that no frame meets its linking
        handled = source.position();
    }

    @Override
    protected boolean hasOwnClose() {
        return true;
    }

    /** Runs the user's factory, so no lock may be held. */
    void start() {
        ThreadFactory factory = core.bus.threadFactory();
        Thread made;
        if (factory == null) {
            made = WorkerThreads.newThread(this::run, "tickbus-" + Text.of(core.name));
        } else {
            made = Checks.given(factory.newThread(this::run), "the thread that threadFactory returned");
        }
        thread = made;
        core.inboxes.started(this);
        try {
            made.start();
        } catch (Throwable noThread) {
            core.inboxes.stopped(this);
            throw noThread;
        }
    }

    private void run() {
        try {
            bus.sleepers().add(Thread.currentThread());
            work();
        } catch (Throwable failure) {
            core.failures.log().report(failure);
        } finally {
            stopped = true;
            marks.wakeUpTo(Long.MAX_VALUE, Long.MAX_VALUE);
            core.inboxes.stopped(this);
            wakeSettles();
            bus.sleepers().remove(Thread.currentThread());
        }
    }

    private void work() {
        while (!core.isClosed()) {
            try {
                if (isReady()) {
                    idler.worked(drainBatch());
                } else if (isDone()) {
                    Closing.close(this, null, 0);
                } else {
                    idler.idle();
                }
            } catch (Throwable failure) {
                core.failures.log().report(failure);
                idler.idle();
            }
        }
    }

    private int drainBatch() {
        long requests = source.requests.made();
        try {
            long claimed = source.claimed(); // first, so that a mark which is added later is no nearer
            return core.drain.drainTo(marks.firstAfter(source.position(), claimed));
        } finally {
            Thread.interrupted();
            // These release what the handlers did to hasHandled().
            handled = source.position();
            if (!source.requests.anyDue() && !core.isClosed()) {
                requestsHandled = requests;
            }
            marks.wakeUpTo(handled, requestsHandled);
            wakeSettles();
        }
    }

    /** Follows a volatile store of this worker's progress, which a settle reads after it has added its mark. */
    private void wakeSettles() {
        core.inboxes.settles.wakeUpTo(Long.MAX_VALUE, Long.MAX_VALUE);
    }

    private boolean isDone() {
        return bus.isClosed() && core.isCaughtUpTo(bus.claimed());
    }

    /** Tells this worker's own thread whether a drain would get anywhere. */
    private boolean isReady() {
        return source.requests.anyDue() ? arrears.isReady() : source.isReady() || hasUnhandledRequests();
    }

    private boolean hasUnhandledRequests() {
        return source.requests.made() != requestsHandled;
    }

    private boolean mustStayAwake() {
        boolean coming = source.requests.anyDue() ? arrears.isReady() : source.isComing() || hasUnhandledRequests();
        return coming || core.isClosed() || isDone();
    }

    @Override
    public String name() {
        return core.name;
    }

    @Override
    public long backlog() {
        return source.backlog();
    }

    @Override
    public boolean flush(long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = Checks.nanos(timeout, unit);
        if (followsCaller()) {
            throw new IllegalStateException(
                    this + " waits for the handler that is calling; call flush after that drain, or use settle");
        }
        if (isCurrentThread()) {
            throw new IllegalStateException(
                    this + " cannot wait for itself; call flush from another thread, or use afterDrain");
        }
        Backoff.throwIfInterrupted();
        boolean flushed = awaitHandled(System.nanoTime(), nanos, true);
        if (!flushed) {
            Backoff.throwIfInterrupted();
        }
        return flushed;
    }

    /** Waits for all that has been posted. An interrupt is left set, and ends the wait if it is {@code interruptible}. */
    private boolean awaitHandled(long start, long nanos, boolean interruptible) {
        long requests = source.requests.made();
        long posted = bus.claimed();
        if (!source.awaitClaimed(nanos)) {
            return false;
        }
        long mark = source.claimed();
        if (!hasHandled(mark, requests)) {
            FlushMarks.Mark waiting = marks.add(mark, requests);
            try {
                wake();
                while (!hasHandled(mark, requests)
                        && !stopped
                        && !(interruptible && Thread.currentThread().isInterrupted())
                        && !isExiting(start)
                        && Backoff.pauseUntilWoken(start, nanos, waiting.nap)) {
                    // The pause is the wait.
                }
            } finally {
                marks.remove(waiting);
            }
        }
        return hasHandled(mark, requests) && !source.closedBefore(posted);
    }

    /** Tells whether the calling thread runs a handler that this worker must wait for. */
    boolean followsCaller() {
        if (source.brake() != Brake.NONE) {
            for (InboxCore other : core.inboxes.open()) {
                if (other.lock.isHeldBy(Thread.currentThread())
                        && isOwing(other)
                        && source.brake().follows(other.source)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Tells whether an inbox whose handler is running holds back those that follow it. */
    private boolean isOwing(InboxCore other) {
        boolean late = other.delivery.cause == Delivery.Cause.OWED;
        return other.source.isTaking() || (late && (other.source.knownBacklog() > 0 || source.requests.anyDue()));
    }

    private boolean hasHandled(long mark, long requests) {
        return handled >= mark && requestsHandled >= requests;
    }

    /** Tells whether it has handled all up to a sequence on the bus, and runs nothing unless more has been posted. */
    boolean isSettledAt(long sequence) {
        if (core.isClosed()) {
            return stopped;
        }
        return source.covers(sequence) && hasHandled(source.claimed(), source.requests.made());
    }

    /** Returns a number that changes whenever it has handled something. */
    long progress() {
        return handled + requestsHandled;
    }

    /** Cuts a nap short. */
    void wake() {
        idler.wake(thread);
    }

    @Override
    public void close() {
        long start = System.nanoTime();
        boolean waits = !isCurrentThread() && !overdue;
        if (waits && followsCaller()) {
            wake();
            Backoff.awaitWhile(
                    () -> !stopped && (source.hasCleared() || handled < source.position()),
                    start,
                    core.bus.closeNanos());
        } else if (waits) {
            awaitHandled(start, core.bus.closeNanos(), false);
        }
        String busy = describeBusy();
        Closing.endSubscriptions(this);
        wake();
        Closing.close(this, !waits || awaitStop(start) ? null : stillBusy(busy, core.bus.closeNanos()), 0);
    }

    /** Returns false if the thread outlasts a close that began at {@code start}, and none has reported it yet. */
    boolean awaitStop(long start) {
        Thread running = thread;
        if (running == null || overdue) {
            return true;
        }
        overdue = !Backoff.awaitWhile(() -> running.isAlive() && !isExiting(start), start, core.bus.closeNanos());
        if (!running.isAlive()) {
            thread = null;
        }
        return !overdue;
    }

    /** Tells whether a handler has called {@link System#exit}, and so will never return. */
    private boolean isExiting(long start) {
        Thread running = thread;
        return running != null && Backoff.isLong(start) && Exits.threads().contains(running);
    }

    String describeBusy() {
        String upstream = core.isClosed() ? null : source.brake().heldUpBy(bus.claimed());
        return upstream == null ? toString() : this + " (which waits for " + Text.quote(upstream) + " to be drained)";
    }

    static IllegalStateException stillBusy(String workers, long closeNanos) {
        return new IllegalStateException("still busy after " + TimeUnit.NANOSECONDS.toMillis(closeNanos) + " ms: "
                + workers + "; make its handlers return, or raise closeTimeout");
    }

    boolean isCurrentThread() {
        return Thread.currentThread() == thread;
    }
}
