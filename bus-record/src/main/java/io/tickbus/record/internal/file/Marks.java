package io.tickbus.record.internal.file;

import io.tickbus.Draft;
import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.internal.spi.Internals;
import io.tickbus.record.internal.rows.Binding;
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.Row;
import io.tickbus.record.internal.rows.RowReader;
import io.tickbus.record.internal.rows.RowWriter;
import io.tickbus.record.internal.rows.Tag;
import org.jspecify.annotations.Nullable;

/** Messages to rows and back, with what a file keeps beside their contents: retain and forget marks, and origins. */
public final class Marks {
    private static final Internals INTERNALS = Internals.get();

    private Marks() {}

    public static void write(Message<?> message, RowWriter rows, ByteWriter out) throws CodecException {
        if (INTERNALS.isUnmarked(message)) {
            rows.write(message, RowWriter.PLAIN, null, out);
            return;
        }
        int mark = INTERNALS.isForget(message)
                ? RowWriter.FORGET
                : INTERNALS.isRetained(message) ? RowWriter.RETAINED : RowWriter.PLAIN;
        rows.write(message, mark, message.origin(), out);
    }

    static Row readRow(RowReader rows, ByteReader in) throws CodecException {
        if (rows.next(in) != Tag.ROW) {
            throw new CodecException("an entry lacks the row that belongs to it");
        }
        return rows.row();
    }

    static Row readValue(RowReader rows, ByteReader in) throws CodecException {
        if (readRow(rows, in).isForget()) {
            throw new CodecException("a forget stands where a value is due");
        }
        return rows.row();
    }

    /** Returns null if the row's topic is not declared, or its value is an enum constant that has been removed. */
    public static @Nullable Draft<?> draft(Row row, Publisher publisher, ObjectCodec objects) throws CodecException {
        Binding binding = row.definition().bind();
        Draft<?> draft = binding == null ? null : binding.draft(row, publisher, objects);
        if (draft == null) {
            return null;
        }
        String origin = row.origin();
        if (origin != null) {
            draft = INTERNALS.from(draft, origin);
        }
        return row.isForget() ? INTERNALS.asForget(draft) : row.isRetained() ? draft.retain() : draft;
    }

    /** As {@link #draft}, but returns a message that has not been posted. */
    public static @Nullable Message<?> message(Row row, Publisher publisher, ObjectCodec objects)
            throws CodecException {
        Draft<?> draft = draft(row, publisher, objects);
        return draft == null ? null : INTERNALS.toMessage(draft);
    }
}
