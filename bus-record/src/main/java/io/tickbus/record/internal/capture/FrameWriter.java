package io.tickbus.record.internal.capture;

import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Internals;
import io.tickbus.record.internal.file.Checkpoint;
import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.Marks;
import io.tickbus.record.internal.file.RunQueue;
import io.tickbus.record.internal.file.SavedBytes;
import io.tickbus.record.internal.file.Setup;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.Checksum;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.Refusal;
import io.tickbus.record.internal.rows.RowWriter;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Turns the events of an inbox's drains into entries, on the draining thread. */
final class FrameWriter {
    private static final Internals INTERNALS = Internals.get();
    private static final long NANOS_PER_MILLI = 1_000_000;

    private final Setup setup;
    private final boolean storesAll;
    private final RunQueue queue;
    private final RowWriter rows;
    private final Checksum checksum;
    private final Consumer<Refusal> onGap;
    private final long startNanos = System.nanoTime();
    /** The topics that have had a gap in this run. */
    private final Set<Topic<?>> explained = new HashSet<>();

    private ByteWriter out;
    private long frame;
    private long millis;

    /** Messages in a row that are only counted, and whether as excluded or as unstored. */
    private int counted;

    private int countedAs;

    /** How many of the next messages were posted before a checkpoint, so that a replay from there must have them. */
    private long carried;

    FrameWriter(Setup setup, RunQueue queue, ObjectCodec objects, Consumer<Refusal> onGap) {
        this.setup = setup;
        this.queue = queue;
        this.onGap = onGap;
        storesAll = !setup.inputsOnly() && setup.excluded().isEmpty();
        rows = new RowWriter(objects);
        checksum = new Checksum(objects);
        out = queue.run();
    }

    long frame() {
        return frame;
    }

    /** No replay needs these, so one that cannot be stored is just left out. */
    void initial(List<Message<?>> retained) throws IOException {
        for (Message<?> value : retained) {
            if (setup.inputsOnly() ? isInput(value) : !isExcluded(value)) {
                int start = startEntry();
                try {
                    out.putVarint(Entry.INITIAL);
                    Marks.write(value, rows, out);
                } catch (Refusal refusal) {
                    out.resize(start);
                    onGap.accept(refusal);
                }
            }
        }
    }

    void beginFrame() throws IOException {
        long now = clock();
        put(Entry.BEGIN).putVarint(now - millis);
        millis = now;
        queue.offer();
    }

    /** Returns the milliseconds since the recorder started. */
    long clock() {
        return (System.nanoTime() - startNanos) / NANOS_PER_MILLI;
    }

    void message(Message<?> message, int marksAhead) throws IOException {
        if (storesAll) {
            store(message, marksAhead);
        } else {
            sort(message, marksAhead);
        }
    }

    private void sort(Message<?> message, int marksAhead) throws IOException {
        boolean isCarried = carried > 0;
        carried -= isCarried ? 1 : 0;
        if (isExcluded(message)) {
            count(Entry.EXCLUDED);
        } else if (!setup.inputsOnly() || isInput(message)) {
            store(message, marksAhead);
        } else if (!isCarried) {
            sum(message);
        } else if (store(message, marksAhead)) {
            checksum.add(message, INTERNALS.isForget(message)); // so that no checksum depends on the checkpoints
        }
    }

    /** Returns false if it left a gap. */
    private boolean store(Message<?> message, int marksAhead) throws IOException {
        int start = startEntry();
        try {
            if (marksAhead != 0) {
                out.putVarint(Entry.MARKED);
                out.putVarint(marksAhead);
            }
            Marks.write(message, rows, out);
        } catch (Refusal refusal) {
            out.resize(start);
            gap(message, refusal);
            return false;
        }
        queue.offer();
        return true;
    }

    private void sum(Message<?> message) throws IOException {
        try {
            checksum.add(message, INTERNALS.isForget(message));
        } catch (Refusal refusal) {
            gap(message, refusal);
            return;
        }
        count(Entry.UNSTORED);
    }

    private void gap(Message<?> message, Refusal refusal) throws IOException {
        gap(INTERNALS.isRetained(message) ? Entry.OF_RETAINED : Entry.OF_MESSAGE, message, refusal);
    }

    private void gap(int role, Message<?> message, Refusal refusal) throws IOException {
        put(Entry.GAP).putVarint(role);
        out.putText(explained.add(message.topic()) ? String.valueOf(refusal.getMessage()) : "");
        rows.write(message, RowWriter.FORGET, null, out);
        queue.offer();
        onGap.accept(refusal);
    }

    void kept() throws IOException {
        put(Entry.KEPT);
        queue.offer();
    }

    /** The game retains the values of other topics again, but those of inputs must come from the file. */
    void catchUp(List<Message<?>> retained) throws IOException {
        List<Message<?>> inputs = retained.stream().filter(this::isInput).toList();
        put(Entry.CATCH_UP).putVarint(inputs.size());
        for (Message<?> value : inputs) {
            int start = startEntry();
            try {
                out.putVarint(Entry.CAUGHT_UP);
                Marks.write(value, rows, out);
            } catch (Refusal refusal) {
                out.resize(start);
                gap(Entry.OF_CAUGHT_UP, value, refusal);
            }
        }
    }

    void endPass(int taken, boolean emptied) throws IOException {
        put(Entry.PASS).putVarint(2L * taken + (emptied ? 1 : 0));
        queue.offer();
    }

    void endFrame() throws IOException {
        long hash = checksum.finish();
        if (hash != 0) {
            put(Entry.CHECKSUM).putLong(hash);
        }
        put(Entry.FRAME);
        frame++;
        queue.commit();
    }

    /** Comes between two frames. */
    void checkpoint(Checkpoint checkpoint, SavedBytes saved) {
        carried = checkpoint.backlog();
        millis = checkpoint.millis();
        startRun(queue.checkpoint(checkpoint, saved));
    }

    private boolean isInput(Message<?> message) {
        return setup.inputs().contains(message.topic().name());
    }

    private boolean isExcluded(Message<?> message) {
        return setup.excluded().contains(message.topic().name());
    }

    private void count(int as) throws IOException {
        if (countedAs != as || counted == Integer.MAX_VALUE) {
            startEntry();
            countedAs = as;
        }
        counted++;
    }

    private ByteWriter put(int entry) throws IOException {
        startEntry();
        out.putVarint(entry);
        return out;
    }

    /** Returns where in {@link #out} the entry will start. */
    private int startEntry() throws IOException {
        if (counted != 0) {
            out.putVarint(countedAs);
            out.putVarint(counted);
            counted = 0;
        }
        if (RunQueue.isFull(out)) {
            startRun(queue.nextRun(frame, millis));
        }
        return out.size();
    }

    private void startRun(ByteWriter run) {
        out = run;
        rows.reset();
        explained.clear();
    }
}
