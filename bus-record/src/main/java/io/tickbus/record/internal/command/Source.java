package io.tickbus.record.internal.command;

import io.tickbus.record.internal.file.Format;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.file.RowViewer;
import io.tickbus.record.internal.rows.Row;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A recording or a snapshot, as the series of items that the commands print and compare. */
interface Source extends Closeable {
    enum Item {
        /** A message, a retained value or a timer. */
        ROW,
        /** A message that could not be stored. Its row has only a topic and a target. */
        GAP,
        CHECKSUM,
        END_OF_FRAME,
        TIMELINE,
        END
    }

    /** Opens a file of either kind, and checks it. It shows {@code viewer} each row on the way. */
    static Source open(Path path, RowViewer viewer) throws IOException {
        try {
            if (Format.SNAPSHOT.isKindOf(path)) {
                return SnapshotSource.open(path, viewer);
            }
        } catch (IOException failure) {
            throw failure instanceof FileSystemException ? failure : RecordingFile.unreadable(path, failure);
        }
        return new RecordingSource(path, RecordingFile.open(path, viewer));
    }

    Path path();

    int version();

    Item next() throws IOException;

    /** Returns the row of the last item that had one. */
    Row row();

    /** Writes, as properties, where in the file the last item stands. */
    void writePlace(JsonGenerator json);

    /** Returns the numbers of the last item that must agree, beside its row, for two files to be the same. */
    List<Long> numbers();

    /** Says so if the file is not complete. */
    default void warn(PrintWriter err) {}
}
