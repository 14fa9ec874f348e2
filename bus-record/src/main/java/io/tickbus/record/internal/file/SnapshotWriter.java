package io.tickbus.record.internal.file;

import io.tickbus.Message;
import io.tickbus.internal.spi.SavedTimeline;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes a snapshot: the retained values, oldest first, and then each timeline with its timers. */
public final class SnapshotWriter {
    private final BlockWriter blocks;
    private final RowWriter rows = new RowWriter(new ObjectCodec(Format.MAX_OBJECT_BYTES));
    private ByteWriter out;

    private SnapshotWriter(OutputStream stream) throws IOException {
        blocks = new BlockWriter(Format.SNAPSHOT, stream);
        out = blocks.beginRun(0);
    }

    public static void write(OutputStream stream, List<Message<?>> retained, List<SavedTimeline> timelines)
            throws IOException {
        SnapshotWriter writer = new SnapshotWriter(stream);
        for (Message<?> value : retained) {
            writer.put(Entry.INITIAL);
            Marks.write(value, writer.rows, writer.out);
        }
        for (SavedTimeline timeline : timelines) {
            writer.put(Entry.TIMELINE, timeline.now());
            for (SavedTimeline.SavedTimer timer : timeline.timers()) {
                writer.put(Entry.TIMER, timer.id(), timer.remaining(), timer.period());
                Marks.write(timer.message(), writer.rows, writer.out);
            }
        }
        writer.blocks.end();
        writer.blocks.finish();
    }

    private void put(int entry, long... arguments) throws IOException {
        if (out.size() >= Format.RUN_BYTES) {
            blocks.end();
            out = blocks.beginRun(0);
            rows.reset();
        }
        out.putVarint(entry);
        for (long argument : arguments) {
            out.putVarint(argument);
        }
    }
}
