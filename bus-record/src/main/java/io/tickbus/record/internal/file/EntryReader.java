package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Row;
import io.tickbus.record.internal.rows.RowReader;
import io.tickbus.record.internal.rows.Tag;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a recording's {@linkplain Entry entries} one by one, across its blocks, up to its end or the first damage. */
public final class EntryReader {
    private static final int MAX_REASON_BYTES = 1 << 14;

    private final BlockReader blocks;
    private final Setup setup;
    private final ByteReader in;
    private final RowReader rows = new RowReader(Format.MAX_OBJECT_BYTES);
    private long argument;
    private String reason = "";
    private boolean ended;
    private long frame;
    private long millis;
    private long messages;

    /** Whether a frame has begun and not ended, and whether the file says that it counts all the same. */
    private boolean inFrame;

    private boolean unfinished;
    private boolean inRun;

    /** Where the last run or checkpoint starts. They are not a mark, which would be garbage in every run. */
    private long start;

    private int startNumber;
    private long startFrame;
    private @Nullable Checkpoint checkpoint;

    /** The set-up block is the last that was read. */
    EntryReader(BlockReader blocks, Setup setup) {
        this.blocks = blocks;
        this.setup = setup;
        in = blocks.body;
        in.wrap(in.array(), 0, 0);
        frame = setup.firstFrame();
    }

    /** Reads an entry, and returns which it is. */
    int next() throws IOException {
        int tag = rows.next(in);
        if (tag != Tag.ROW) {
            return nextOther(tag);
        }
        argument = 0;
        messages++;
        return Entry.MESSAGE;
    }

    private int nextOther(int first) throws IOException {
        int tag = first;
        while (tag == Tag.END) {
            if (ended) {
                return Entry.END;
            } else if (nextBlock() == Format.CHECKPOINT && !ended) {
                return Entry.CHECKPOINT;
            }
            tag = rows.next(in);
        }
        if (blocks.version() == 1 && (tag == Entry.BEGIN || tag == Entry.GAP)) {
            throw new CodecException("an entry has tag " + tag + ", which this kind of file does not use");
        }
        switch (tag) {
            case Entry.BEGIN -> {
                millis += blocks.getNatural("the time between two frames");
                inFrame = true;
            }
            case Entry.FRAME -> endFrame();
            case Entry.KEPT -> {}
            case Entry.CHECKSUM -> argument = in.getLong();
            case Entry.PASS -> argument = in.getVarint() & 0xffff_ffffL;
            case Entry.EXCLUDED, Entry.CATCH_UP -> argument = readCount();
            case Entry.UNSTORED -> {
                argument = readCount();
                messages += argument;
            }
            case Entry.INITIAL, Entry.CAUGHT_UP -> Marks.readValue(rows, in);
            case Entry.GAP -> {
                return readGap();
            }
            default -> {
                argument = tag == Entry.MARKED ? readCount() : 0;
                if (tag == Entry.MARKED) {
                    Marks.readRow(rows, in);
                }
                messages++;
                return Entry.MESSAGE;
            }
        }
        return tag;
    }

    void endFrame() {
        frame++;
        messages = 0;
        inFrame = false;
        unfinished = false;
    }

    private int readCount() throws CodecException {
        return in.getCount(Integer.MAX_VALUE, "a count of messages");
    }

    private int readGap() throws CodecException {
        argument = in.getCount(Entry.OF_CAUGHT_UP, "the role of a gap");
        reason = in.getText(MAX_REASON_BYTES);
        if (!Marks.readRow(rows, in).isForget()) {
            throw new CodecException("the row of a gap has values");
        } else if (argument == Entry.OF_CAUGHT_UP) {
            return Entry.CAUGHT_UP_GAP;
        }
        messages++;
        return Entry.GAP;
    }

    private int nextBlock() throws IOException {
        int type = blocks.next();
        boolean old = blocks.version() == 1;
        if (type == Format.RUN) {
            startAt(in.getVarint());
            millis = old ? 0 : blocks.getNatural("the time of a run");
            rows.reset();
            inRun = true;
        } else if (type == Format.CHECKPOINT && !old && !inFrame) {
            checkpoint = Checkpoint.read(blocks, setup);
            startAt(checkpoint.frame());
            inRun = false;
            ended = !checkpoint.isWhole(blocks);
        } else if (type == Format.UNFINISHED && !old && in.remaining() == 0) {
            unfinished = inFrame;
        } else if (type == Format.END || type == BlockReader.DAMAGED) {
            in.take(in.remaining());
            ended = true;
        } else if (type != Format.MORE || !inRun) {
            throw blocks.outOfPlace(type);
        }
        return type;
    }

    private void startAt(long statedFrame) throws CodecException {
        if (statedFrame != frame) {
            throw new CodecException("a block claims to start in frame " + statedFrame + ", not " + frame);
        }
        start = blocks.start();
        startNumber = blocks.number();
        startFrame = frame;
    }

    /** Returns the row of the last entry that had one. That of a gap has only a topic and a target. */
    public Row row() {
        return rows.row();
    }

    /** Returns the number that the last entry carries: for a message its marks ahead, and for a gap its role. */
    public long argument() {
        return argument;
    }

    /** Returns why the last gap is one. Only a topic's first gap in each run tells, and the rest give "". */
    public String reason() {
        return reason;
    }

    /** Returns how many frames have ended, which is the number of the one being read. */
    public long frame() {
        return frame;
    }

    /** Returns how long after the recorder's start the last frame began, or 0 in version 1. */
    public long millis() {
        return millis;
    }

    /** Returns how many messages of this frame have been read, counting those that are not stored. */
    public long messages() {
        return messages;
    }

    /** Tells whether the entry that was last read changes a retained value. */
    boolean changesRetained(int entry) {
        return entry == Entry.MESSAGE
                ? row().isRetained() || row().isForget()
                : entry == Entry.INITIAL || (entry == Entry.GAP && argument == Entry.OF_RETAINED);
    }

    boolean isUnfinished() {
        return unfinished;
    }

    Checkpoint checkpoint() {
        return Objects.requireNonNull(checkpoint);
    }

    /** Returns the offset of the last run or checkpoint, or 0 before any. */
    long start() {
        return start;
    }

    Index.Mark markOfStart() {
        return new Index.Mark(start, startNumber, startFrame);
    }

    /** Follows a move of the stream to a mark. */
    void movedTo(Index.Mark mark) {
        blocks.movedTo(mark.offset(), mark.number());
        ended = false;
        inFrame = false;
        inRun = false;
        frame = mark.frame();
        messages = 0;
        start = 0;
    }
}
