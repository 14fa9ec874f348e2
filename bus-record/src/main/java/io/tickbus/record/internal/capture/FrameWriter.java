package io.tickbus.record.internal.capture;

import io.tickbus.Message;
import io.tickbus.internal.spi.Internals;
import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.Marks;
import io.tickbus.record.internal.file.Setup;
import io.tickbus.record.internal.file.Spool;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.Checksum;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.RowWriter;
import java.io.IOException;
import java.util.List;

/** Turns the events of an inbox's drains into entries, on the draining thread. */
final class FrameWriter {
    private static final Internals INTERNALS = Internals.get();

    private final Setup setup;
    private final boolean storesAll;
    private final Spool spool;
    private final RowWriter rows;
    private final Checksum checksum;
    private ByteWriter out;
    private long frame;

    /** Messages in a row that are only counted, and whether as excluded or as unstored. */
    private int counted;

    private int countedAs;

    FrameWriter(Setup setup, Spool spool, ObjectCodec objects) {
        this.setup = setup;
        this.spool = spool;
        storesAll = !setup.inputsOnly() && setup.excluded().isEmpty();
        rows = new RowWriter(objects);
        checksum = new Checksum(objects);
        out = spool.run();
    }

    void initial(List<Message<?>> retained) throws IOException {
        for (Message<?> value : retained) {
            if (isStored(value)) {
                put(Entry.INITIAL);
                Marks.write(value, rows, out);
            }
        }
    }

    void message(Message<?> message, int marksAhead) throws IOException {
        if (storesAll || isStored(message)) {
            startEntry();
            if (marksAhead != 0) {
                put(Entry.MARKED).putVarint(marksAhead);
            }
            Marks.write(message, rows, out);
        } else if (setup.excluded().contains(message.topic().name())) {
            count(Entry.EXCLUDED);
        } else {
            checksum.add(message, INTERNALS.isForget(message));
            count(Entry.UNSTORED);
        }
    }

    void kept() throws IOException {
        put(Entry.KEPT);
    }

    /** The game retains the values of other topics again, but those of inputs must come from the file. */
    void catchUp(List<Message<?>> retained) throws IOException {
        List<Message<?>> inputs = retained.stream().filter(this::isInput).toList();
        put(Entry.CATCH_UP).putVarint(inputs.size());
        for (Message<?> value : inputs) {
            put(Entry.CAUGHT_UP);
            Marks.write(value, rows, out);
        }
    }

    void endPass(int taken, boolean emptied) throws IOException {
        put(Entry.PASS).putVarint(2L * taken + (emptied ? 1 : 0));
    }

    void endFrame() throws IOException {
        long hash = checksum.finish();
        if (hash != 0) {
            put(Entry.CHECKSUM).putLong(hash);
        }
        put(Entry.FRAME);
        frame++;
        spool.commit();
    }

    private boolean isInput(Message<?> message) {
        return setup.inputs().contains(message.topic().name());
    }

    private boolean isStored(Message<?> message) {
        return setup.inputsOnly()
                ? isInput(message)
                : !setup.excluded().contains(message.topic().name());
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

    private void startEntry() throws IOException {
        if (counted != 0) {
            out.putVarint(countedAs);
            out.putVarint(counted);
            counted = 0;
        }
        if (Spool.isFull(out)) {
            out = spool.nextRun(frame);
            rows.reset();
        }
    }
}
