package io.tickbus.record.internal.command;

import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.EntryReader;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.Row;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A recording's messages and frames. */
final class RecordingSource implements Source {
    final RecordingFile file;
    final EntryReader entries;

    /** Whether the place of a message includes the time. */
    boolean showsTime;

    private final Path path;
    private Item item = Item.END;

    RecordingSource(Path path, RecordingFile file) {
        this.path = path;
        this.file = file;
        entries = file.entries();
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public int version() {
        return file.version();
    }

    @Override
    public Item next() throws IOException {
        Item found;
        do {
            found = switch (file.next()) {
                case Entry.MESSAGE -> Item.ROW;
                case Entry.GAP -> Item.GAP;
                case Entry.CHECKSUM -> Item.CHECKSUM;
                case Entry.FRAME, Entry.CUT -> Item.END_OF_FRAME;
                case Entry.END -> Item.END;
                default -> null;
            };
        } while (found == null);
        item = found;
        return found;
    }

    @Override
    public Row row() {
        return entries.row();
    }

    @Override
    public void writePlace(JsonGenerator json) {
        json.writeNumberProperty("frame", entries.frame());
        if (showsTime) {
            json.writeStringProperty("time", Range.clock(entries.millis()));
        }
        json.writeNumberProperty("message", entries.messages() - 1);
        if (item == Item.GAP) {
            json.writeStringProperty("gap", entries.reason());
        }
    }

    @Override
    public List<Long> numbers() {
        return List.of(item == Item.CHECKSUM ? entries.argument() : entries.messages());
    }

    @Override
    public void warn(PrintWriter err) {
        if (file.damage() != null) {
            long whole = file.frames() - file.firstFrame() - (file.isUnfinished() ? 1 : 0);
            err.println("tickbus: " + Printable.quote(path.toString()) + " is not complete, and has " + whole
                    + " whole frames" + (file.isUnfinished() ? " and one that never ended: " : ": ") + file.damage());
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
