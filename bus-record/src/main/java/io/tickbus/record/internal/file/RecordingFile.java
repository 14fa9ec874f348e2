package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Printable;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * An open recording, or the rest of one from a checkpoint on. Opening reads all of that once, a block at a time. So the
 * number of frames is known from the start, and a malformed row or a changed type is refused before any message is
 * played.
 */
public final class RecordingFile implements Closeable {
    private final Path path;
    private final FileInput input;
    private final BlockReader blocks;
    private final Setup setup;
    private final EntryReader entries;
    private final CheckpointSearch.@Nullable Found resumed;
    private final Index index;
    private final List<Checkpoint> checkpoints = new ArrayList<>();
    private final boolean unfinished;
    private final long frames;
    private long firstMillis = -1;
    private final long lastMillis;
    private final @Nullable String damage;

    private RecordingFile(Path path, FileInput input, OptionalLong from, RowViewer viewer) throws IOException {
        this.path = path;
        this.input = input;
        blocks = new BlockReader(Format.RECORDING, input);
        setup = Setup.read(blocks);
        entries = new EntryReader(blocks, setup);
        Index.Mark first = blocks.markOfNext(setup.firstFrame());
        resumed = from.isEmpty() ? null : new CheckpointSearch(input, blocks, setup).find(from.getAsLong());
        index = new Index(resumed == null ? first : resumed.after());
        moveTo(0);
        survey(viewer);
        unfinished = entries.isUnfinished();
        frames = entries.frame() + (unfinished ? 1 : 0);
        lastMillis = entries.millis();
        damage = blocks.damage();
        if (blocks.isHarmed() && from.orElse(-1) >= frames) {
            throw new CodecException("it is damaged at frame " + frames + ", perhaps in a checkpoint: " + damage
                    + "; replay it from an earlier frame");
        }
        blocks.stopHere();
        moveTo(0);
    }

    public static RecordingFile open(Path path) throws IOException {
        return open(path, RowViewer.NONE);
    }

    /** Also shows {@code viewer} the row of each message and gap. */
    public static RecordingFile open(Path path, RowViewer viewer) throws IOException {
        return open(path, OptionalLong.empty(), viewer);
    }

    /** Opens what follows the last checkpoint at or before a frame, or else the first. */
    public static RecordingFile openFrom(Path path, long frame) throws IOException {
        return open(path, OptionalLong.of(frame), RowViewer.NONE);
    }

    private static RecordingFile open(Path path, OptionalLong from, RowViewer viewer) throws IOException {
        FileInput input = new FileInput(path);
        try {
            return new RecordingFile(path, input, from, viewer);
        } catch (IOException failure) {
            input.close();
            throw failure instanceof FileSystemException ? failure : unreadable(path, failure);
        }
    }

    private void survey(RowViewer viewer) throws IOException {
        long start = 0;
        for (int entry = entries.next(); entry != Entry.END; entry = entries.next()) {
            if (entries.start() != start) {
                start = entries.start();
                index.offer(entries.markOfStart());
            }
            switch (entry) {
                case Entry.MESSAGE -> {
                    entries.row().definition().check();
                    viewer.see(entries.row(), version());
                }
                case Entry.GAP -> viewer.see(entries.row(), version());
                case Entry.INITIAL, Entry.CAUGHT_UP ->
                    entries.row().definition().check();
                case Entry.BEGIN -> firstMillis = firstMillis < 0 ? entries.millis() : firstMillis;
                case Entry.CHECKPOINT -> checkpoints.add(entries.checkpoint());
                default -> {}
            }
            if (entries.changesRetained(entry)) {
                index.noteRetaining();
            }
        }
    }

    /** Reads an entry of one of the frames, or returns {@link Entry#END} after the last. */
    public int next() throws IOException {
        if (entries.frame() == frames) {
            return Entry.END;
        }
        int entry = entries.next();
        if (entry != Entry.END) {
            return entry;
        } else if (!unfinished || entries.frame() != frames - 1 || !blocks.isAtLimit()) {
            throw new CodecException("it has changed since it was opened, and now ends in frame " + entries.frame());
        }
        entries.endFrame();
        return Entry.CUT;
    }

    /**
     * Moves to the start of a frame, from {@link #firstFrame} to {@link #frames}. With no {@code retained} to bring up
     * to that frame, less is read on the way.
     */
    public void seek(long frame, @Nullable RetainedState retained) throws IOException {
        int last = index.before(frame);
        for (int mark = 0; retained != null && mark < last; mark++) {
            if (index.isRetaining(mark)) {
                moveTo(mark);
                long end = index.get(mark + 1).offset();
                for (int entry = next(); entry != Entry.END && entries.start() < end; entry = next()) {
                    pass(entry, retained);
                }
            }
        }
        moveTo(last);
        while (entries.frame() < frame) {
            pass(next(), retained);
        }
    }

    private void pass(int entry, @Nullable RetainedState retained) throws IOException {
        if (retained != null && entries.changesRetained(entry)) {
            retained.apply(entry, entries.row());
        }
    }

    private void moveTo(int mark) throws IOException {
        moveTo(index.get(mark));
    }

    private void moveTo(Index.Mark mark) throws IOException {
        input.moveTo(mark.offset());
        entries.movedTo(mark);
    }

    /** Returns the checkpoint that it was opened from. */
    public Checkpoint checkpoint() {
        return Objects.requireNonNull(resumed).checkpoint();
    }

    /** Returns what the game saved in that checkpoint. The caller owes a {@link #seek}. */
    public InputStream saved() throws IOException {
        moveTo(Objects.requireNonNull(resumed).saved());
        return checkpoint().saved(blocks);
    }

    /** Returns what tells about the entry that {@link #next} last read. */
    public EntryReader entries() {
        return entries;
    }

    public int version() {
        return blocks.version();
    }

    public Setup setup() {
        return setup;
    }

    public long firstFrame() {
        return index.get(0).frame();
    }

    /** Returns the number after that of the last frame. */
    public long frames() {
        return frames;
    }

    /** Tells whether the last frame never ended. */
    public boolean isUnfinished() {
        return unfinished;
    }

    /** This and {@link #lastMillis} tell how long after the recorder's start the first and the last frame began. */
    public long firstMillis() {
        return firstMillis < 0 ? lastMillis : firstMillis;
    }

    public long lastMillis() {
        return lastMillis;
    }

    public List<Checkpoint> checkpoints() {
        return checkpoints;
    }

    /** Returns why the file is not complete, or null if it is. */
    public @Nullable String damage() {
        return damage;
    }

    /** Adds the name of the file to a failure to read it. */
    public IOException unreadable(Exception failure) {
        return unreadable(path, failure);
    }

    public static IOException unreadable(Path path, Exception failure) {
        String reason = failure instanceof CodecException ? failure.getMessage() : Printable.of(failure.toString());
        return new IOException("cannot read " + Printable.quote(path.toString()) + ": " + reason, failure);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
