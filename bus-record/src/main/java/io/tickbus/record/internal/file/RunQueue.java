package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteWriter;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that the draining thread has made and the spool's thread has yet to write. Neither waits for the other.
 *
 * <p>The draining thread appends to the last of a list of runs. After each entry it offers the number of bytes so far, by
 * a store with no fence, and after each frame it commits them. The spool's thread follows the list, and runs that it has
 * left behind are used again. It is woken only when those run short: that takes a system call, and tends to bring it
 * onto the game's own core. A checkpoint hangs on the run that follows it, and counts as one byte.
 */
public final class RunQueue {
    private static final int MAX_BACKLOG_BYTES = 32 << 20;
    private static final int RUN_CAPACITY = Format.RUN_BYTES + Format.RUN_BYTES / 16;
    private static final int SPARE_RUNS = 15;
    /** About what a waiting checkpoint takes beside its own bytes. */
    private static final int CHECKPOINT_OVERHEAD = 8 << 10;

    private static final AtomicLongFieldUpdater<RunQueue> OFFERED =
            AtomicLongFieldUpdater.newUpdater(RunQueue.class, "offered");
    private static final AtomicLongFieldUpdater<RunQueue> FRAME_END =
            AtomicLongFieldUpdater.newUpdater(RunQueue.class, "frameEnd");

    private final Thread thread;
    private final AtomicLong waitingSavedBytes = new AtomicLong();

    /** These two belong to the draining thread. */
    private Run filling = new Run(RUN_CAPACITY);

    private Run oldest = filling;

    /** These release the bytes before them to {@link #writeTo}. Each is stored after the one above it. */
    private volatile long offered;

    private volatile long frameEnd;
    private volatile long committed;
    /** Releases the runs before it to {@link #spareRun}. */
    private volatile Run writing = filling;

    private volatile long written;

    interface CheckpointWriter {
        void write(Checkpoint checkpoint, SavedBytes saved) throws IOException;
    }

    private static final class Run {
        final ByteWriter bytes;
        final boolean isReused;
        /** The writer's array as of the last offer, since a large message replaces it. */
        volatile byte[] array;

        long start;
        long frame;
        long millis;

        @Nullable
        Checkpoint checkpoint;

        @Nullable
        SavedBytes saved;
        /** Releases this run's size, and the fields of the next, to {@link #writeTo}. */
        volatile @Nullable Run next;

        Run(int capacity) {
            bytes = new ByteWriter(capacity);
            array = bytes.array();
            isReused = capacity == RUN_CAPACITY;
        }
    }

    /** {@code thread} is the spool's. */
    RunQueue(Thread thread) {
        this.thread = thread;
        for (int spare = 0; spare < SPARE_RUNS; spare++) {
            Run run = new Run(RUN_CAPACITY);
            run.next = oldest;
            oldest = run;
        }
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
        return link(spareRun(RUN_CAPACITY), committed, frame, millis);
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
        Run run = spareRun(0); // a game may make checkpoints far faster than it fills runs
        run.checkpoint = checkpoint;
        run.saved = bytes;
        link(run, committed + 1, checkpoint.frame(), checkpoint.millis());
        waitingSavedBytes.addAndGet(checkpoint.size() + CHECKPOINT_OVERHEAD);
        commit();
        return run.bytes;
    }

    private ByteWriter link(Run run, long start, long frame, long millis) {
        run.start = start;
        run.frame = frame;
        run.millis = millis;
        filling.next = run;
        filling = run;
        if (committed - written > SPARE_RUNS / 2 * Format.RUN_BYTES) {
            LockSupport.unpark(thread);
        }
        return run.bytes;
    }

    /** Returns an empty run. If none is spare, it has that capacity to begin with. */
    private Run spareRun(int capacity) {
        for (Run spare = oldest, after = spare.next;
                spare != writing && after != null;
                spare = after, after = spare.next) {
            oldest = after;
            if (spare.isReused) {
                spare.next = null;
                spare.bytes.resize(0);
                return spare.array.length > RUN_CAPACITY ? new Run(RUN_CAPACITY) : spare;
            }
        }
        return new Run(capacity);
    }

    long offered() {
        return offered;
    }

    /** Returns where the last frame that has ended does, or the checkpoint after it. */
    long frameEnd() {
        return frameEnd;
    }

    long committed() {
        return committed;
    }

    long written() {
        return written;
    }

    /** Has the spool's thread write at least up to a number that it has read here. */
    void writeTo(long goal, BlockWriter blocks, CheckpointWriter checkpoints) throws IOException {
        while (written < goal) {
            Run run = writing;
            Checkpoint checkpoint = run.checkpoint;
            if (checkpoint != null && run.saved != null) {
                checkpoints.write(checkpoint, run.saved);
                waitingSavedBytes.addAndGet(-checkpoint.size() - CHECKPOINT_OVERHEAD);
                run.checkpoint = null;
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
}
