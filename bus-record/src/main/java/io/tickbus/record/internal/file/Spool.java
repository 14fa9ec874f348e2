package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Carries a recording from the draining thread to the disk, without ever making that thread wait.
 *
 * <p>The draining thread appends to the last of a list of runs, and after each frame commits the number of bytes so
 * far. The spool's thread follows the list, and writes what has been committed since it last looked. It looks about
 * once a run, and at least four times a second, so the frames before a hang reach the file with no help from the game.
 * Runs that it has left behind are used again. The draining thread wakes it only when those run short: that takes a
 * system call, and tends to bring the woken thread onto the game's own core.
 *
 * <p>Inside a frame the draining thread only offers its bytes, by a store with no fence. The spool's thread takes the
 * offer when it finds the same frame under way twice, or is asked to flush or end, and then marks the frame as one that
 * counts although it is unfinished.
 *
 * <p>A checkpoint hangs on the run that follows it, and counts as one byte.
 */
public final class Spool {
    private static final long MIN_NAP_NANOS = TimeUnit.MICROSECONDS.toNanos(500);
    private static final long MAX_NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final int MAX_BACKLOG_BYTES = 32 << 20;
    private static final int RUN_CAPACITY = Format.RUN_BYTES + Format.RUN_BYTES / 16;
    private static final int SPARE_RUNS = 15;

    private static final long LONG_FRAME_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final AtomicLongFieldUpdater<Spool> OFFERED =
            AtomicLongFieldUpdater.newUpdater(Spool.class, "offered");
    private static final AtomicLongFieldUpdater<Spool> FRAME_END =
            AtomicLongFieldUpdater.newUpdater(Spool.class, "frameEnd");

    private final OutputStream stream;
    private final @Nullable Trimmer trimmer;
    private final Setup setup;
    private final BlockWriter blocks;
    private final Listener listener;
    private final Thread thread;
    private final AtomicLong waitingSavedBytes = new AtomicLong();

    /** These two belong to the draining thread. */
    private Run filling = new Run();

    private Run oldest = filling;

    /** These release the bytes before them to {@link #look}. Each is stored after the one above it. */
    private volatile long offered;

    private volatile long frameEnd;
    private volatile long committed;
    /** Releases the runs before it to {@link #nextRun}. */
    private volatile Run writing = filling;

    private volatile long written;
    /** The same, but only once the frame that it lies in is sure to count. */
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

    private record Saved(Checkpoint checkpoint, SavedBytes bytes) {}

    private enum State {
        OPEN,
        FINISHING,
        ABANDONED
    }

    private static final class Run {
        final ByteWriter bytes = new ByteWriter(RUN_CAPACITY);
        /** The writer's array as of the last commit, since a large message replaces it. */
        volatile byte[] array = bytes.array();

        long start;
        long frame;
        long millis;

        @Nullable
        Saved saved;
        /** Releases this run's size, and the fields of the next, to {@link #writeTo}. */
        volatile @Nullable Run next;
    }

    /** Writes the start of the file on the calling thread. The stream may be a {@link Trimmer}. */
    public Spool(OutputStream stream, Setup setup, String name, Listener listener) throws IOException {
        this.stream = stream;
        this.setup = setup;
        this.listener = listener;
        trimmer = stream instanceof Trimmer trimmed ? trimmed : null;
        blocks = new BlockWriter(Format.RECORDING, stream, 0);
        setup.write(blocks);
        for (int spare = 0; spare < SPARE_RUNS; spare++) {
            Run run = new Run();
            run.next = oldest;
            oldest = run;
        }
        thread = new Thread(this::write, name);
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    /** Returns the run to append to. */
    public ByteWriter run() {
        return filling.bytes;
    }

    public static boolean isFull(ByteWriter run) {
        return run.size() >= Format.RUN_BYTES;
    }

    /** Lets what has been appended go to the file, if the frame should never end. */
    public void offer() {
        Run run = filling;
        if (run.array != run.bytes.array()) {
            run.array = run.bytes.array();
        }
        OFFERED.lazySet(this, run.start + run.bytes.size());
    }

    /** Lets what has been appended go to the file, between two frames. */
    public void commit() {
        offer();
        FRAME_END.lazySet(this, offered);
        committed = offered;
    }

    /** Commits the run, and returns an empty one that starts in {@code frame}, which began at {@code millis}. */
    public ByteWriter nextRun(long frame, long millis) throws IOException {
        offer();
        committed = offered;
        if (committed - written > MAX_BACKLOG_BYTES) {
            throw new IOException("the disk has stalled or is too slow: more than " + (MAX_BACKLOG_BYTES >> 20)
                    + " MB wait to be written; record to a faster one, exclude topics, or use inputsOnly");
        }
        return link(frame, millis, null);
    }

    /** Tells whether a checkpoint may be made. If the disk is far behind with the last ones, memory would run out. */
    public boolean takesCheckpoint() {
        long waiting = waitingSavedBytes.get();
        if (waiting > Format.RUN_BYTES) {
            LockSupport.unpark(thread);
        }
        return waiting <= Checkpoint.MAX_BYTES;
    }

    /** Commits a checkpoint between two frames, and returns the empty run that follows it. */
    public ByteWriter checkpoint(Checkpoint checkpoint, SavedBytes bytes) {
        ByteWriter next = link(checkpoint.frame(), checkpoint.millis(), new Saved(checkpoint, bytes));
        waitingSavedBytes.addAndGet(checkpoint.size());
        commit();
        return next;
    }

    private ByteWriter link(long frame, long millis, @Nullable Saved saved) {
        Run run = spareRun();
        run.start = committed + (saved == null ? 0 : 1);
        run.frame = frame;
        run.millis = millis;
        run.saved = saved;
        filling.next = run;
        filling = run;
        if (committed - written > SPARE_RUNS / 2 * Format.RUN_BYTES) {
            LockSupport.unpark(thread);
        }
        return run.bytes;
    }

    private Run spareRun() {
        Run spare = oldest;
        Run after = spare.next;
        if (spare == writing || after == null) {
            return new Run();
        }
        oldest = after;
        spare.next = null;
        spare.bytes.resize(0);
        return spare.array.length > RUN_CAPACITY ? new Run() : spare;
    }

    private void write() {
        Throwable failure = null;
        try (stream) {
            for (long nap = MAX_NAP_NANOS; state == State.OPEN; ) {
                long before = written;
                look();
                nap = written - before > Format.RUN_BYTES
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
        long sure = committed;
        long start = frameEnd;
        long goal = offered;
        if (goal > start && start != watched) {
            watched = start;
            watchedSince = System.nanoTime();
            marked = false;
        }
        if (goal > start && (wanted.get() > start || System.nanoTime() - watchedSince > LONG_FRAME_NANOS)) {
            writeTo(goal);
            if (!marked) {
                blocks.begin(Format.UNFINISHED);
                blocks.end();
                marked = true;
            }
            counted = goal;
        } else {
            writeTo(Math.max(sure, start));
            counted = start;
        }
        signal();
    }

    private void writeTo(long goal) throws IOException {
        while (written < goal) {
            Run run = writing;
            if (run.saved != null) {
                writeCheckpoint(run.saved);
                run.saved = null;
                written = run.start;
                continue;
            }
            Run next = run.next; // read after the goal, so with no next run the goal lies in this one
            long end = next == null ? goal : run.start + run.bytes.size();
            if (end > written) {
                int from = (int) (written - run.start);
                ByteWriter block = from == 0 ? blocks.beginRun(run.frame, run.millis) : blocks.begin(Format.MORE);
                block.putBytes(run.array, from, (int) (end - written));
                blocks.end();
                written = end;
            }
            if (next != null) {
                writing = next;
            }
        }
    }

    private void writeCheckpoint(Saved saved) throws IOException {
        int number = blocks.nextNumber();
        saved.checkpoint.write(blocks, setup, saved.bytes);
        waitingSavedBytes.addAndGet(-saved.checkpoint.size());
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
        long goal = offered;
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
