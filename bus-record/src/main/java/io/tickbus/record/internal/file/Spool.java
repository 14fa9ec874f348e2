package io.tickbus.record.internal.file;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Carries a recording from the draining thread to the disk, without ever making that thread wait.
 *
 * <p>The spool's thread looks at the {@link RunQueue} about once a run, and at least four times a second, and writes what
 * has been committed since. If it finds the same frame under way twice, or is asked to flush or end, it writes what has
 * only been offered too, and marks that frame as one that counts although it is unfinished. So a hang reaches the file
 * with no help from the game.
 */
public final class Spool {
    private static final long MIN_NAP_NANOS = TimeUnit.MICROSECONDS.toNanos(500);
    private static final long MAX_NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long LONG_FRAME_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final OutputStream stream;
    private final @Nullable Trimmer trimmer;
    private final Setup setup;
    private final BlockWriter blocks;
    private final Listener listener;
    private final Thread thread;
    private final RunQueue queue;
    private final RunQueue.CheckpointWriter checkpoints = this::writeCheckpoint;

    /** How much of the queue has been written, and lies in frames that are sure to count. */
    private volatile long counted;
    /** How far a flush needs {@link #counted} to get. */
    private final AtomicLong wanted = new AtomicLong();

    /** These belong to the spool's thread: the start of the last frame seen under way, since when, and if it is marked. */
    private long watched = -1;

    private long watchedSince;
    private boolean marked;

    private volatile State state = State.OPEN;
    private volatile boolean ended;

    /** Hears, on the spool's thread, how it fares. */
    public interface Listener {
        void stopped(Throwable failure);

        /** The recording goes on, but its file is no longer trimmed. */
        void untrimmed(Throwable failure);

        /** The file has been closed, in good order or not. */
        void ended();
    }

    private enum State {
        OPEN,
        FINISHING,
        ABANDONED
    }

    /** Writes the start of the file on the calling thread. The stream may be a {@link Trimmer}. */
    public Spool(OutputStream stream, Setup setup, String name, Listener listener) throws IOException {
        this.stream = stream;
        this.setup = setup;
        this.listener = listener;
        trimmer = stream instanceof Trimmer trimmed ? trimmed : null;
        blocks = new BlockWriter(Format.RECORDING, stream, 0);
        setup.write(blocks);
        thread = new Thread(this::write, name);
        thread.setDaemon(true);
        queue = new RunQueue(thread);
    }

    public RunQueue queue() {
        return queue;
    }

    public void start() {
        thread.start();
    }

    private void write() {
        Throwable failure = null;
        try (stream) {
            for (long nap = MAX_NAP_NANOS; state == State.OPEN; ) {
                long before = queue.written();
                look();
                nap = queue.written() - before > Format.RUN_BYTES
                        ? Math.max(MIN_NAP_NANOS, nap / 2)
                        : Math.min(MAX_NAP_NANOS, nap * 2);
                LockSupport.parkNanos(nap);
                Thread.interrupted(); // or parking would never wait again
            }
            if (state == State.FINISHING) {
                wanted.set(Long.MAX_VALUE);
            }
            look();
            if (state == State.FINISHING) {
                blocks.finish();
            }
        } catch (IOException | RuntimeException | Error caught) {
            failure = caught;
        }
        try {
            if (failure != null) {
                listener.stopped(failure);
            }
        } finally {
            ended = true;
            signal();
            listener.ended();
        }
    }

    private void look() throws IOException {
        long sure;
        long start;
        long goal;
        do {
            sure = queue.committed();
            start = queue.frameEnd();
            goal = queue.offered();
        } while (start != queue.frameEnd()); // or the goal may lie in a later frame than the one that is watched
        if (goal > start && start != watched) {
            watched = start;
            watchedSince = System.nanoTime();
            marked = false;
        }
        if (goal > start && (wanted.get() > start || System.nanoTime() - watchedSince > LONG_FRAME_NANOS)) {
            queue.writeTo(goal, blocks, checkpoints);
            if (!marked) {
                blocks.begin(Format.UNFINISHED);
                blocks.end();
                marked = true;
            }
            counted = goal;
        } else {
            queue.writeTo(Math.max(sure, start), blocks, checkpoints);
            counted = start;
        }
        signal();
    }

    private void writeCheckpoint(Checkpoint checkpoint, SavedBytes saved) throws IOException {
        int number = blocks.nextNumber();
        checkpoint.write(blocks, setup, saved);
        Throwable failure = trimmer == null ? null : trimmer.checkpointWritten(number);
        if (failure != null) {
            listener.untrimmed(failure);
        }
    }

    private synchronized void signal() {
        notifyAll();
    }

    /**
     * Waits until all that is offered has been written, and then for the file to be trimmed. Tells whether it was
     * written before the time or the spool ended.
     */
    public boolean flush(long timeoutNanos) throws InterruptedIOException {
        long goal = queue.offered();
        wanted.accumulateAndGet(goal, Math::max);
        LockSupport.unpark(thread);
        try {
            long left = await(goal, isOwnThread() ? 0 : timeoutNanos);
            if (trimmer != null) {
                trimmer.await(left);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for the recording to be written");
        }
        return counted >= goal;
    }

    /** Begins no further trim, since the process is about to end. */
    public void stopTrimming() {
        if (trimmer != null) {
            trimmer.stop();
        }
    }

    /** Has the spool's thread write what is committed and close the file. The first call decides if it is complete. */
    public synchronized void end(boolean complete) {
        if (state == State.OPEN) {
            state = complete ? State.FINISHING : State.ABANDONED;
        }
        LockSupport.unpark(thread);
    }

    /** Waits, through interrupts, for the file to be closed, and returns false if the time ran out. */
    public boolean awaitEnd(long timeoutNanos) {
        boolean interrupted = false;
        long start = System.nanoTime();
        long left = timeoutNanos;
        for (; left > 0 && thread.isAlive() && !isOwnThread(); left = timeoutNanos - (System.nanoTime() - start)) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, left);
            } catch (InterruptedException again) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return ended || isOwnThread();
    }

    /** Returns the time that is left. */
    private synchronized long await(long goal, long timeoutNanos) throws InterruptedException {
        long start = System.nanoTime();
        long left = timeoutNanos;
        for (; left > 0 && counted < goal && !ended; left = timeoutNanos - (System.nanoTime() - start)) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return left;
    }

    /** It is, while the listener runs. */
    private boolean isOwnThread() {
        return Thread.currentThread() == thread;
    }
}
