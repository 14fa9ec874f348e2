package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries a recording from the draining thread to the disk, without ever making that thread wait.
 *
 * <p>The draining thread appends to the last of a list of runs, and after each frame commits the number of bytes so
 * far. The spool's thread follows the list, and writes what has been committed since it last looked. It looks about
 * once a run, and at least four times a second, so the frames before a hang reach the file with no help from the game.
 * Runs that it has left behind are used again. The draining thread wakes it only when those run short: that takes a
 * system call, and tends to bring the woken thread onto the game's own core.
 */
public final class Spool {
    private static final long MIN_NAP_NANOS = TimeUnit.MICROSECONDS.toNanos(500);
    private static final long MAX_NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final int MAX_BACKLOG_BYTES = 32 << 20;
    private static final int RUN_CAPACITY = Format.RUN_BYTES + Format.RUN_BYTES / 16;
    private static final int SPARE_RUNS = 15;

    private final OutputStream stream;
    private final BlockWriter blocks;
    private final Consumer<Throwable> onFailure;
    private final Thread thread;

    /** These two belong to the draining thread. */
    private Run filling = new Run();

    private Run oldest = filling;

    /** Releases the bytes before it to {@link #writeCommitted}. */
    private volatile long committed;
    /** Releases the runs before it to {@link #nextRun}. */
    private volatile Run writing = filling;

    private volatile long written;
    private volatile State state = State.OPEN;
    private volatile boolean ended;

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
        /** Releases the start and the frame of the next run to {@link #writeCommitted}. */
        volatile @Nullable Run next;
    }

    /** Writes the start of the file on the calling thread. The spool's own thread calls {@code onFailure}. */
    public Spool(OutputStream stream, Setup setup, String name, Consumer<Throwable> onFailure) throws IOException {
        this.stream = stream;
        this.onFailure = onFailure;
        blocks = new BlockWriter(Format.RECORDING, stream);
        setup.write(blocks.begin(Format.SETUP));
        blocks.end();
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

    /** Lets what has been appended go to the file. */
    public void commit() {
        Run run = filling;
        if (run.array != run.bytes.array()) {
            run.array = run.bytes.array();
        }
        committed = run.start + run.bytes.size();
    }

    /** Commits the run, and returns an empty one that starts in {@code frame}. */
    public ByteWriter nextRun(long frame) throws IOException {
        commit();
        if (committed - written > MAX_BACKLOG_BYTES) {
            throw new IOException("the disk has stalled or is too slow: more than " + (MAX_BACKLOG_BYTES >> 20)
                    + " MB wait to be written; record to a faster one, exclude topics, or use inputsOnly");
        }
        Run run = spareRun();
        run.start = committed;
        run.frame = frame;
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
                writeCommitted();
                nap = written - before > Format.RUN_BYTES
                        ? Math.max(MIN_NAP_NANOS, nap / 2)
                        : Math.min(MAX_NAP_NANOS, nap * 2);
                LockSupport.parkNanos(nap);
                Thread.interrupted(); // or parking would never wait again
            }
            writeCommitted();
            if (state == State.FINISHING) {
                blocks.finish();
            }
        } catch (IOException | RuntimeException | Error caught) {
            failure = caught;
        }
        try {
            if (failure != null) {
                onFailure.accept(failure);
            }
        } finally {
            ended = true;
            signal();
        }
    }

    private void writeCommitted() throws IOException {
        for (long goal = committed; written < goal; ) {
            Run run = writing;
            Run next = run.next; // read after the goal, so with no next run the goal lies in this one
            long end = next == null ? goal : next.start;
            if (end > written) {
                int from = (int) (written - run.start);
                ByteWriter block = from == 0 ? blocks.beginRun(run.frame) : blocks.begin(Format.MORE);
                block.putBytes(run.array, from, (int) (end - written));
                blocks.end();
                written = end;
                signal();
            }
            if (next != null) {
                writing = next;
            }
        }
    }

    private synchronized void signal() {
        notifyAll();
    }

    /** Waits until all that is committed has been written, and tells whether it was before the time or the spool ended. */
    public boolean flush(long timeoutNanos) throws InterruptedIOException {
        long goal = committed;
        LockSupport.unpark(thread);
        try {
            await(goal, isOwnThread() ? 0 : timeoutNanos);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for the recording to be written");
        }
        return written >= goal;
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

    private synchronized void await(long goal, long timeoutNanos) throws InterruptedException {
        long start = System.nanoTime();
        long left = timeoutNanos;
        for (; left > 0 && written < goal && !ended; left = timeoutNanos - (System.nanoTime() - start)) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }

    /** It is, while {@code onFailure} runs. */
    private boolean isOwnThread() {
        return Thread.currentThread() == thread;
    }
}
