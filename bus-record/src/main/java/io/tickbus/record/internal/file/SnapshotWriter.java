package io.tickbus.record.internal.file;

import io.tickbus.Message;
import io.tickbus.internal.spi.SavedTimeline;
import io.tickbus.record.Codecs;
import io.tickbus.record.internal.rows.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes a snapshot: the retained values, oldest first, and then each timeline with its timers. */
public final class SnapshotWriter {
    private SnapshotWriter() {}

    /** Writes nothing unless every object can be stored. */
    public static void write(
            OutputStream stream,
            Codecs codecs,
            List<Message<?>> retained,
            QueuedValues queued,
            List<SavedTimeline> timelines)
            throws IOException {
        Runs runs = new Runs(codecs);
        for (Message<?> value : retained) {
            Marks.write(value, runs.rows, runs.put(SnapshotEntries.VALUE));
        }
        for (int place : queued.gone()) {
            runs.put(SnapshotEntries.GONE, place);
        }
        for (Message<?> value : queued.added()) {
            Marks.write(value, runs.rows, runs.put(SnapshotEntries.QUEUED));
        }
        for (SavedTimeline timeline : timelines) {
            runs.put(SnapshotEntries.TIMELINE, timeline.now());
            SavedTimeline.Numbering numbering = timeline.numbering();
            if (numbering != null) {
                runs.put(SnapshotEntries.NUMBERING, numbering.owed(), numbering.serial());
                numbering.spares().forEach(place -> runs.put(SnapshotEntries.SPARE, place));
            }
            for (SavedTimeline.SavedTimer timer : timeline.timers()) {
                ByteWriter out = runs.put(SnapshotEntries.TIMER, timer.id(), timer.remaining(), timer.period());
                Marks.write(timer.message(), runs.rows, out);
            }
        }
        BlockWriter blocks = new BlockWriter(Format.SNAPSHOT, stream, 0);
        runs.write(blocks, 0, 0);
        blocks.finish();
    }
}
