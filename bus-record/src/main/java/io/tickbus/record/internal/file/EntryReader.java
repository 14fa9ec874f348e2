package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Row;
import io.tickbus.record.internal.rows.RowReader;
import io.tickbus.record.internal.rows.Tag;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a file's {@linkplain Entry entries} one by one, across its blocks, up to its end or the first damage. */
public final class EntryReader {
    private final Format format;
    private final BlockReader blocks;
    private final ByteReader in;
    private final RowReader rows = new RowReader(Format.MAX_OBJECT_BYTES);
    private final long[] arguments = new long[3];
    private boolean ended;
    private long frame;
    private long messages;

    private long runStart;
    private int runNumber;
    private long runFrame;

    EntryReader(Format format, BlockReader blocks) {
        this.format = format;
        this.blocks = blocks;
        in = blocks.body;
    }

    /** Reads an entry, and returns which it is. */
    public int next() throws IOException {
        int tag = rows.next(in);
        if (tag != Tag.ROW) {
            return nextOther(tag);
        }
        arguments[0] = 0;
        messages++;
        return Entry.MESSAGE;
    }

    private int nextOther(int first) throws IOException {
        int tag = first;
        while (tag == Tag.END) {
            if (ended || !nextBlock()) {
                return Entry.END;
            }
            tag = rows.next(in);
        }
        if (format == Format.RECORDING ? tag == Entry.TIMELINE || tag == Entry.TIMER : !isOfSnapshot(tag)) {
            throw new CodecException("an entry has tag " + tag + ", which this kind of file does not use");
        }
        switch (tag) {
            case Entry.FRAME -> {
                frame++;
                messages = 0;
            }
            case Entry.KEPT -> {}
            case Entry.CHECKSUM -> arguments[0] = in.getLong();
            case Entry.PASS -> arguments[0] = in.getVarint() & 0xffff_ffffL;
            case Entry.EXCLUDED, Entry.CATCH_UP -> arguments[0] = readCount();
            case Entry.UNSTORED -> {
                arguments[0] = readCount();
                messages += arguments[0];
            }
            case Entry.INITIAL, Entry.CAUGHT_UP -> readValue();
            case Entry.TIMELINE -> arguments[0] = in.getVarint();
            case Entry.TIMER -> {
                for (int index = 0; index < arguments.length; index++) {
                    arguments[index] = in.getVarint();
                }
                readValue();
            }
            default -> {
                arguments[0] = tag == Entry.MARKED ? readCount() : 0;
                if (tag == Entry.MARKED) {
                    readRow();
                }
                messages++;
                return Entry.MESSAGE;
            }
        }
        return tag;
    }

    private static boolean isOfSnapshot(int tag) {
        return tag == Entry.INITIAL || tag == Entry.TIMELINE || tag == Entry.TIMER;
    }

    private int readCount() throws CodecException {
        return in.getCount(Integer.MAX_VALUE, "a count of messages");
    }

    private void readRow() throws CodecException {
        if (rows.next(in) != Tag.ROW) {
            throw new CodecException("an entry lacks the row that belongs to it");
        }
    }

    private void readValue() throws CodecException {
        readRow();
        if (row().isForget()) {
            throw new CodecException("a forget stands where a value is due");
        }
    }

    private boolean nextBlock() throws IOException {
        int type = blocks.next();
        if (type == Format.RUN) {
            long stated = in.getVarint();
            if (stated != frame) {
                throw new CodecException("a block claims to start in frame " + stated + ", not " + frame);
            }
            rows.reset();
            runStart = blocks.start();
            runNumber = blocks.number();
            runFrame = frame;
        } else if (type == Format.END || type == BlockReader.DAMAGED) {
            in.take(in.remaining());
            ended = true;
        } else if (type != Format.MORE || runStart == 0) {
            throw new CodecException("the block at byte " + blocks.start() + " has type " + type + ", out of place");
        }
        return !ended;
    }

    /** Returns the row of the last entry that had one. */
    public Row row() {
        return rows.row();
    }

    /** Returns the number that the last entry carries: for a message, its marks ahead. */
    public long argument() {
        return arguments[0];
    }

    long argument(int index) {
        return arguments[index];
    }

    /** Returns how many frames have ended, which is the number of the one being read. */
    public long frame() {
        return frame;
    }

    /** Returns how many messages of this frame have been read, counting those that are not stored. */
    public long messages() {
        return messages;
    }

    /** Returns what ended the reading early, if anything has. */
    @Nullable
    String damage() {
        return blocks.damage();
    }

    long runStart() {
        return runStart;
    }

    Index.Mark markOfRun() {
        return new Index.Mark(runStart, runNumber, runFrame);
    }

    /** Follows a move of the stream to a mark. */
    void movedTo(Index.Mark mark) {
        blocks.movedTo(mark.offset(), mark.number());
        ended = false;
        frame = mark.frame();
        messages = 0;
        runStart = 0;
    }
}
