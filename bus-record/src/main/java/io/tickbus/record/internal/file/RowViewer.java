package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Row;

/** Is shown a file's rows while the file is being checked, which spares a second pass. */
@FunctionalInterface
public interface RowViewer {
    RowViewer NONE = (row, version) -> {};

    void see(Row row, int version) throws CodecException;
}
