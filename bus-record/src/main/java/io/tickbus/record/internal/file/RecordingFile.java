package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.Row;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An open recording. Opening reads all of it once, a block at a time. So the number of whole frames is known from the
 * start, and a malformed row or a changed type is refused before any message is played.
 */
public final class RecordingFile implements Closeable {
    private final Path path;
    private final FileInput input;
    private final Setup setup;
    private final EntryReader entries;
    private final Index index;
    private final long frames;
    private final @Nullable String damage;

    /** Takes the rows that change retained values, in order. */
    @FunctionalInterface
    public interface RetainedRows {
        void accept(Row row) throws IOException;
    }

    private RecordingFile(Path path, FileInput input) throws IOException {
        this.path = path;
        this.input = input;
        BlockReader blocks = new BlockReader(Format.RECORDING, input);
        if (blocks.next() != Format.SETUP) {
            throw new CodecException(
                    "nothing of it is left: " + (blocks.damage() == null ? "it has no set-up block" : blocks.damage()));
        }
        setup = Setup.read(blocks.body);
        entries = new EntryReader(Format.RECORDING, blocks);
        index = new Index(new Index.Mark(blocks.nextStart(), 1, 0));
        moveTo(0);
        survey();
        frames = entries.frame();
        damage = entries.damage();
        moveTo(0);
    }

    public static RecordingFile open(Path path) throws IOException {
        FileInput input = new FileInput(path);
        try {
            return new RecordingFile(path, input);
        } catch (IOException failure) {
            input.close();
            throw failure instanceof FileSystemException ? failure : unreadable(path, failure);
        }
    }

    private void survey() throws IOException {
        long run = 0;
        for (int entry = entries.next(); entry != Entry.END; entry = entries.next()) {
            if (entries.runStart() != run) {
                run = entries.runStart();
                index.offer(entries.markOfRun());
            }
            if (entry == Entry.MESSAGE || entry == Entry.INITIAL || entry == Entry.CAUGHT_UP) {
                entries.row().definition().check();
            }
            if (changesRetained(entry)) {
                index.noteRetaining();
            }
        }
    }

    private boolean changesRetained(int entry) {
        Row row = entries.row();
        return entry == Entry.INITIAL || (entry == Entry.MESSAGE && (row.isRetained() || row.isForget()));
    }

    /** Reads an entry of one of the whole frames, or returns {@link Entry#END} after the last. */
    public int next() throws IOException {
        if (entries.frame() == frames) {
            return Entry.END;
        }
        int entry = entries.next();
        if (entry == Entry.END) {
            throw new CodecException("it has changed since it was opened, and now ends in frame " + entries.frame());
        }
        return entry;
    }

    /** Moves to the start of a frame, from 0 to {@link #frames}. With no {@code retained}, less is read on the way. */
    public void seek(long frame, @Nullable RetainedRows retained) throws IOException {
        int last = index.before(frame);
        for (int mark = 0; retained != null && mark < last; mark++) {
            if (index.isRetaining(mark)) {
                moveTo(mark);
                long end = index.get(mark + 1).offset();
                for (int entry = next(); entry != Entry.END && entries.runStart() < end; entry = next()) {
                    pass(entry, retained);
                }
            }
        }
        moveTo(last);
        while (entries.frame() < frame) {
            pass(next(), retained);
        }
    }

    private void pass(int entry, @Nullable RetainedRows retained) throws IOException {
        if (retained != null && changesRetained(entry)) {
            retained.accept(entries.row());
        }
    }

    private void moveTo(int mark) throws IOException {
        input.moveTo(index.get(mark).offset());
        entries.movedTo(index.get(mark));
    }

    /** Returns what tells about the entry that {@link #next} last read. */
    public EntryReader entries() {
        return entries;
    }

    public Setup setup() {
        return setup;
    }

    public long frames() {
        return frames;
    }

    public long size() throws IOException {
        return Files.size(path);
    }

    /** Returns why the file is not complete, or null if it is. */
    public @Nullable String damage() {
        return damage;
    }

    /** Adds the name of the file to a failure to read it. */
    public IOException unreadable(Exception failure) {
        return unreadable(path, failure);
    }

    private static IOException unreadable(Path path, Exception failure) {
        String reason = failure instanceof CodecException ? failure.getMessage() : Printable.of(failure.toString());
        return new IOException("cannot read " + Printable.quote(path.toString()) + ": " + reason, failure);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
