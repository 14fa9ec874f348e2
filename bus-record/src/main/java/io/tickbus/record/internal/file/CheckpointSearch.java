package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.CodecException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Finds a checkpoint by reading a recording backwards, in search of the mark that starts each. So it costs what the rest
 * of the file does, however much lies before, unless it has to fall back on the first. A killed process
 * has had no chance to write an index, and needs none.
 */
final class CheckpointSearch {
    private static final int WINDOW = 256 << 10;
    /** Each may have cost the reading of a large block, or of several. */
    private static final int MAX_BROKEN = 64;

    private final FileInput input;
    private final BlockReader blocks;
    private final Setup setup;
    private final long floor;
    private final ByteBuffer window = ByteBuffer.allocate(WINDOW).order(ByteOrder.LITTLE_ENDIAN);
    private long windowStart;
    /** The last place in the window that has yet to be looked at. */
    private int place = -1;

    private int broken;

    /** A whole checkpoint, where its saved bytes start, and where the blocks after them do. */
    record Found(Checkpoint checkpoint, Index.Mark saved, Index.Mark after) {}

    /** The set-up block is the last that was read. */
    CheckpointSearch(FileInput input, BlockReader blocks, Setup setup) throws IOException {
        this.input = input;
        this.blocks = blocks;
        this.setup = setup;
        floor = blocks.nextStart() + Checkpoint.MARK_OFFSET;
        windowStart = blocks.version() == 1 ? floor : input.moveTo(Long.MAX_VALUE);
    }

    /** Returns the last checkpoint at or before a frame, or else the first. */
    Found find(long frame) throws IOException {
        long earliest = -1;
        for (long offset = previous(); offset >= 0; offset = previous()) {
            Checkpoint checkpoint = headAt(offset);
            Found found = checkpoint == null || checkpoint.frame() > frame ? null : whole(checkpoint);
            if (found != null) {
                return found;
            } else if (checkpoint != null && checkpoint.frame() > frame) {
                earliest = offset;
            }
        }
        Checkpoint head = earliest < 0 ? null : headAt(earliest);
        Found later = head == null ? null : whole(head);
        return later != null && later.checkpoint.frame() == setup.firstFrame() ? later : first(later);
    }

    /** Reads from the start, since damage may have taken the very mark of a checkpoint before {@code later}. */
    private Found first(@Nullable Found later) throws IOException {
        blocks.movedTo(input.moveTo(floor - Checkpoint.MARK_OFFSET));
        int type = blocks.version() == 1 ? Format.END : blocks.next();
        while (type != Format.CHECKPOINT && type != Format.END && type != BlockReader.DAMAGED) {
            type = blocks.next();
        }
        Found found = type == Format.CHECKPOINT ? whole(Checkpoint.read(blocks, setup)) : null;
        if (found != null) {
            return found;
        }
        String fromTheStart = setup.firstFrame() == 0 ? "replay it without from" : "play it with Recording.open";
        if (!blocks.isHarmed()) {
            throw new CodecException(
                    "it has no checkpoint; " + fromTheStart + ", or call Recorder.checkpoint while recording");
        }
        throw new CodecException("its first checkpoint is damaged, or the frames before it: " + blocks.damage() + "; "
                + (later == null
                        ? fromTheStart + ", or from a later checkpoint"
                        : "replay it from frame " + later.checkpoint.frame()));
    }

    /** Returns where the block would start that holds the mark before the last one found, or -1. */
    private long previous() throws IOException {
        while (true) {
            for (; place >= 0; place--) {
                if (window.getLong(place) == setup.mark()) {
                    return windowStart + place-- - Checkpoint.MARK_OFFSET;
                }
            }
            if (windowStart <= floor) {
                return -1;
            }
            long end = windowStart + Long.BYTES - 1; // a mark may straddle two windows
            windowStart = Math.max(floor, end - WINDOW);
            input.moveTo(windowStart);
            place = input.readNBytes(window.array(), 0, (int) (end - windowStart)) - Long.BYTES;
        }
    }

    private @Nullable Checkpoint headAt(long offset) throws IOException {
        blocks.movedTo(input.moveTo(offset));
        if (blocks.next() == Format.CHECKPOINT) {
            return Checkpoint.read(blocks, setup);
        }
        noteBroken();
        return null;
    }

    private @Nullable Found whole(Checkpoint checkpoint) throws IOException {
        Index.Mark saved = blocks.markOfNext(checkpoint.frame());
        if (checkpoint.isWhole(blocks)) {
            return new Found(checkpoint, saved, blocks.markOfNext(checkpoint.frame()));
        }
        noteBroken();
        return null;
    }

    private void noteBroken() throws CodecException {
        if (++broken > MAX_BROKEN) {
            throw new CodecException(
                    "more than " + MAX_BROKEN + " of its checkpoints are damaged; replay it without from");
        }
    }
}
