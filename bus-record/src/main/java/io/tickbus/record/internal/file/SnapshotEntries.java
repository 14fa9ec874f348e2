package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Row;
import io.tickbus.record.internal.rows.RowReader;
import io.tickbus.record.internal.rows.Tag;
import java.io.IOException;
import java.io.InputStream;

/** Reads a snapshot's entries one by one, with no class of the game's, and not a byte beyond its end. */
public final class SnapshotEntries {
    /** Follows a timeline in a checkpoint: the ticks that it owes, and its last serial number. */
    public static final int NUMBERING = 4;
    /** A place in that timeline's pool that is free. They come in the order in which they will be used. */
    public static final int SPARE = 5;
    /** Follows the values in a checkpoint: the place of one that a queued message has replaced or forgotten. */
    public static final int GONE = 6;
    /** Follows those. The row of a value that a queued message has left follows. */
    public static final int QUEUED = 7;
    /** The row of a retained value follows. */
    public static final int VALUE = Entry.INITIAL;
    /** A timeline's time. */
    public static final int TIMELINE = 14;
    /** A timer's ID, ticks remaining and period, and then its row. */
    public static final int TIMER = 15;

    public static final int END = Tag.END;

    private final BlockReader blocks;
    private final RowReader rows = new RowReader(Format.MAX_OBJECT_BYTES);
    private final long[] arguments = new long[3];
    private boolean inRun;
    private long timeline = -1;

    public SnapshotEntries(InputStream stream) throws IOException {
        blocks = new BlockReader(Format.SNAPSHOT, stream);
    }

    /** Reads an entry, and returns which it is. Damage is an error. Do not call it again after {@link #END}. */
    public int next() throws IOException {
        int tag = rows.next(blocks.body);
        for (; tag == Tag.END; tag = rows.next(blocks.body)) {
            if (!nextBlock()) {
                return END;
            }
        }
        int count = switch (tag) {
            case VALUE -> 0;
            case TIMELINE -> 1;
            case TIMER -> 3;
            case NUMBERING -> version() > 1 ? 2 : -1;
            case SPARE, GONE -> version() > 1 ? 1 : -1;
            case QUEUED -> version() > 1 ? 0 : -1;
            default -> -1;
        };
        timeline += tag == TIMELINE ? 1 : 0;
        if (count < 0) {
            throw new CodecException("an entry has tag " + tag + ", which this kind of file does not use");
        } else if (timeline < 0 && tag != VALUE && tag != GONE && tag != QUEUED) {
            throw new CodecException("a timer comes before any timeline");
        }
        for (int index = 0; index < count; index++) {
            arguments[index] = blocks.body.getVarint();
        }
        if (tag == TIMER) {
            Marks.readValue(rows, blocks.body);
        } else if ((tag == VALUE || tag == QUEUED)
                && !Marks.readValue(rows, blocks.body).isRetained()) {
            throw new CodecException("a retained value lacks its mark");
        }
        return tag;
    }

    private boolean nextBlock() throws IOException {
        int type = blocks.next();
        if (type == BlockReader.DAMAGED) {
            throw new CodecException("it is damaged: " + blocks.damage());
        } else if (type == Format.RUN) {
            blocks.body.getCount(0, "the frame of a snapshot's run");
            if (version() > 1) {
                blocks.body.getCount(0, "the time of a snapshot's run");
            }
            rows.reset();
            inRun = true;
        } else if (type != Format.END && (type != Format.MORE || !inRun)) {
            throw blocks.outOfPlace(type);
        }
        return type != Format.END;
    }

    public int version() {
        return blocks.version();
    }

    /** Returns the row of the last value or timer. */
    public Row row() {
        return rows.row();
    }

    /** Returns one of the numbers that the last entry carries. */
    public long argument(int index) {
        return arguments[index];
    }

    /** Returns the place of the last timeline, from 0. */
    public long timeline() {
        return timeline;
    }
}
