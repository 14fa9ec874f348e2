package io.tickbus.record.internal.command;

import io.tickbus.record.internal.file.RowViewer;
import io.tickbus.record.internal.file.SnapshotEntries;
import io.tickbus.record.internal.rows.Row;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A snapshot's retained values, timelines and timers. */
final class SnapshotSource implements Source {
    final SnapshotEntries entries;

    private final Path path;
    private final InputStream stream;
    private int entry;

    private SnapshotSource(Path path) throws IOException {
        this.path = path;
        stream = Files.newInputStream(path);
        try {
            entries = new SnapshotEntries(stream);
        } catch (IOException failure) {
            stream.close();
            throw failure;
        }
    }

    static SnapshotSource open(Path path, RowViewer viewer) throws IOException {
        try (SnapshotSource survey = new SnapshotSource(path)) {
            for (Item item = survey.next(); item != Item.END; item = survey.next()) {
                if (item == Item.ROW) {
                    viewer.see(survey.row(), survey.version());
                }
            }
        }
        return new SnapshotSource(path);
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public int version() {
        return entries.version();
    }

    @Override
    public Item next() throws IOException {
        do {
            entry = entries.next();
        } while (entry >= SnapshotEntries.NUMBERING && entry <= SnapshotEntries.QUEUED);
        return entry == SnapshotEntries.END ? Item.END : entry == SnapshotEntries.TIMELINE ? Item.TIMELINE : Item.ROW;
    }

    boolean isTimer() {
        return entry == SnapshotEntries.TIMER;
    }

    @Override
    public Row row() {
        return entries.row();
    }

    @Override
    public void writePlace(JsonGenerator json) {
        if (entry != SnapshotEntries.VALUE) {
            json.writeNumberProperty("timeline", entries.timeline());
            json.writeNumberProperty(isTimer() ? "timer" : "now", entries.argument(0));
        }
        if (isTimer()) {
            json.writeNumberProperty("remaining", entries.argument(1));
            json.writeNumberProperty("period", entries.argument(2));
        }
    }

    /** A timer's ID is not among them, since every load changes it. */
    @Override
    public List<Long> numbers() {
        if (isTimer()) {
            return List.of(entries.argument(1), entries.argument(2), row().isRetained() ? 1L : 0L);
        }
        return entry == SnapshotEntries.TIMELINE ? List.of(entries.argument(0)) : List.of();
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
