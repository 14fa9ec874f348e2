package io.tickbus;

import io.tickbus.internal.ring.RingChain;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A receiver drained in a loop by a thread of its own. */
final class ThreadWorker extends ScopeNode implements Worker {
    private final RingChain chain;
    private final Idle idle;
    private final long closeNanos;
    private final Thread thread;

    /** The last sequence whose handlers, and the afterDrain actions after them, have returned. */
    private volatile long handled;
    /** Where a flush would like the batch to end, so that it does not wait for later messages' handlers. */
    private volatile long flushMark = -1;

    private volatile boolean stopped;
    /** A close has given up on this worker, so later ones do not wait for it again. */
    private volatile boolean overdue;

    ThreadWorker(Receiver receiver, RingChain chain, Idle idle, long closeNanos, @Nullable ThreadFactory factory) {
        super(receiver, null, 0);
        this.chain = chain;
        this.idle = idle;
        this.closeNanos = closeNanos;
        handled = receiver.position();
        if (factory == null) {
            thread = new Thread(this::run, "tickbus-" + Text.of(receiver.name()));
            thread.setDaemon(true);
        } else {
            thread = Checks.given(factory.newThread(this::run), "the thread that threadFactory returned");
        }
    }

    void start() {
        thread.start();
    }

    private void run() {
        ErrorLog log = new ErrorLog(name());
        Idler idler = new Idler(idle, chain.sleepers(), this::mustStayAwake);
        chain.sleepers().add(Thread.currentThread());
        try {
            while (!receiver.isClosed()) {
                if (receiver.isReady()) {
                    long before = handled;
                    drainBatch(log);
                    idler.worked((int) (handled - before));
                } else if (chain.isClosed() && receiver.backlog() == 0) {
                    break;
                } else {
                    idler.idle();
                }
            }
            Resources.closeAll(dissolve(), null);
        } catch (Throwable failure) {
            log.report(failure);
        } finally {
            stopped = true;
            chain.sleepers().remove(Thread.currentThread());
        }
    }

    private void drainBatch(ErrorLog log) {
        long untilMark = flushMark - receiver.position();
        try {
            receiver.drain(untilMark > 0 ? untilMark : receiver.backlog(), Receiver.UNTIMED);
        } catch (Throwable failure) {
            log.report(failure);
        }
        Thread.interrupted(); // one handler's interrupt is not the next batch's
        handled = receiver.position(); // releases what the handlers did to flush()
    }

    private boolean mustStayAwake() {
        return receiver.backlog() > 0 || receiver.isReady() || receiver.isClosed() || chain.isClosed();
    }

    @Override
    public String name() {
        return receiver.name();
    }

    @Override
    public boolean flush(long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = Checks.nanos(timeout, unit);
        if (isCurrentThread()) {
            throw new IllegalStateException(
                    this + " cannot wait for itself; call flush from another thread, or use afterDrain");
        }
        Backoff.throwIfInterrupted();
        long start = System.nanoTime();
        long mark = requestFlush();
        while (isBehind(mark) && Backoff.pause(start, nanos)) {
            Backoff.throwIfInterrupted();
        }
        return handled >= mark;
    }

    private long requestFlush() {
        long mark = chain.claimed();
        if (handled < mark) {
            flushMark = mark;
            LockSupport.unpark(thread);
        }
        return mark;
    }

    private boolean isBehind(long mark) {
        return handled < mark && !stopped;
    }

    @Override
    public void close() {
        long start = System.nanoTime();
        boolean waits = !isCurrentThread() && !overdue;
        if (waits) {
            long mark = requestFlush();
            Backoff.awaitWhile(() -> isBehind(mark), start, closeNanos);
        }
        List<AutoCloseable> resources = dissolve();
        LockSupport.unpark(thread);
        // Resources close last, when no handler can be using them.
        Resources.closeAll(resources, !waits || awaitStop(start) ? null : stillBusy(toString(), closeNanos));
    }

    /** Returns false if the thread outlasts a close that began at {@code start}, and none has reported it yet. */
    boolean awaitStop(long start) {
        if (overdue || Backoff.awaitWhile(thread::isAlive, start, closeNanos)) {
            return true;
        }
        overdue = true;
        return false;
    }

    static IllegalStateException stillBusy(String workers, long closeNanos) {
        return new IllegalStateException("still busy after " + TimeUnit.NANOSECONDS.toMillis(closeNanos) + " ms: "
                + workers + "; make its handlers return, or raise closeTimeout");
    }

    boolean isCurrentThread() {
        return Thread.currentThread() == thread;
    }

    @Override
    public String toString() {
        return "worker " + Text.quote(name());
    }
}
