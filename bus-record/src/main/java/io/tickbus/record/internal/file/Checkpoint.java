package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/**
 * The block that starts a checkpoint. The bytes that the game saved follow it, in blocks of their own.
 *
 * @param frame the frame that comes next
 * @param size how many bytes the game saved
 * @param backlog how many of the messages that are taken next had been posted already
 * @param idRanges how many ranges of timer IDs the bus had handed out
 */
public record Checkpoint(long frame, long millis, int size, long backlog, long idRanges) {
    /** The most bytes that a game may save. */
    public static final int MAX_BYTES = 256 << 20;

    /** Where the mark lies in its block: after the head and the type. */
    static final int MARK_OFFSET = Format.HEAD_BYTES + 1;

    /** Reads the body of the block that was last read. */
    static Checkpoint read(BlockReader blocks, Setup setup) throws CodecException {
        ByteReader in = blocks.body;
        if (in.getLong() != setup.mark()) {
            throw new CodecException("the checkpoint at byte " + blocks.start() + " is of another recording");
        }
        Checkpoint checkpoint = new Checkpoint(
                blocks.getNatural("the frame of a checkpoint"),
                blocks.getNatural("the time of a checkpoint"),
                in.getCount(MAX_BYTES, "the size of a checkpoint"),
                blocks.getNatural("the backlog of a checkpoint"),
                in.getVarint());
        if (in.remaining() > 0) {
            throw new CodecException("the checkpoint at byte " + blocks.start() + " has bytes after its last number");
        }
        return checkpoint;
    }

    void write(BlockWriter blocks, Setup setup, SavedBytes saved) throws IOException {
        ByteWriter out = blocks.begin(Format.CHECKPOINT);
        out.putLong(setup.mark());
        for (long number : new long[] {frame, millis, size, backlog, idRanges}) {
            out.putVarint(number);
        }
        blocks.end();
        for (ByteWriter piece : saved.pieces()) {
            blocks.begin(Format.SAVED).putBytes(piece.array(), 0, piece.size());
            blocks.end();
        }
    }

    /** Reads past the saved bytes, which come next, and tells whether all of them are there and sound. */
    boolean isWhole(BlockReader blocks) throws IOException {
        for (int left = size; left > 0; blocks.body.take(blocks.body.remaining())) {
            if (!nextPiece(blocks, left)) {
                return false;
            }
            left -= blocks.body.remaining();
        }
        return true;
    }

    private static boolean nextPiece(BlockReader blocks, int left) throws IOException {
        int type = blocks.next();
        if (type != BlockReader.DAMAGED && (type != Format.SAVED || blocks.body.remaining() > left)) {
            throw blocks.outOfPlace(type);
        }
        return type == Format.SAVED;
    }

    /** Returns the saved bytes, which come next. Closing the stream does nothing. */
    InputStream saved(BlockReader blocks) {
        return new SavedInput(blocks, size);
    }

    private static final class SavedInput extends InputStream {
        private final BlockReader blocks;
        private final byte[] one = new byte[1];
        private int left;

        SavedInput(BlockReader blocks, int size) {
            this.blocks = blocks;
            left = size;
        }

        @Override
        public int read() throws IOException {
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            Objects.checkFromIndexSize(offset, length, into.length);
            if (length == 0 || left == 0) {
                return length == 0 ? 0 : -1;
            }
            ByteReader piece = blocks.body;
            while (piece.remaining() == 0) {
                if (!nextPiece(blocks, left)) {
                    throw new CodecException("the recording has changed since it was opened: " + blocks.damage());
                }
            }
            int count = Math.min(length, piece.remaining());
            System.arraycopy(piece.array(), piece.take(count), into, offset, count);
            left -= count;
            return count;
        }

        @Override
        public int available() {
            return left;
        }
    }
}
