package io.tickbus.record.internal.file;

import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.CodecException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads whole, sound blocks, and not a byte beyond the one asked for. */
final class BlockReader {
    /** Stands for the type of a block that is missing, cut or fails a checksum. */
    static final int DAMAGED = -1;

    final ByteReader body = new ByteReader();

    private final InputStream stream;
    private final CRC32C crc = new CRC32C();
    private byte[] bytes = new byte[Format.RUN_BYTES + Format.RUN_BYTES / 8];
    private long start;
    private long nextStart = Format.HEADER_BYTES;
    private int nextNumber;
    private @Nullable String damage;

    BlockReader(Format format, InputStream stream) throws IOException {
        this.stream = stream;
        format.readHeader(stream);
    }

    /** Reads a block, and returns its type with its contents in {@link #body}, or {@link #DAMAGED}. */
    int next() throws IOException {
        start = nextStart;
        int got = stream.readNBytes(bytes, 0, Format.HEAD_BYTES);
        if (got < Format.HEAD_BYTES) {
            return damaged(got == 0 ? "is missing" : "is cut short");
        }
        body.wrap(bytes, 0, Format.HEAD_BYTES);
        int length = body.getInt();
        int number = body.getInt();
        int bodyCrc = body.getInt();
        if (body.getInt() != BlockWriter.checksum(crc, bytes, 0, Format.HEAD_BYTES - Integer.BYTES)) {
            return damaged("has a damaged head");
        } else if (length < 1 || length > Format.MAX_BODY_BYTES) {
            throw new CodecException("the block at byte " + start + " claims " + Integer.toUnsignedString(length)
                    + " bytes, and a block has 1 to " + Format.MAX_BODY_BYTES);
        } else if (number != nextNumber) {
            return damaged("is out of order");
        }
        if (length > bytes.length) {
            bytes = new byte[length];
        }
        if (stream.readNBytes(bytes, 0, length) < length) {
            return damaged("is cut short");
        } else if (bodyCrc != BlockWriter.checksum(crc, bytes, 0, length)) {
            return damaged("fails its checksum");
        }
        nextStart += Format.HEAD_BYTES + length;
        nextNumber++;
        return body.wrap(bytes, 0, length).getByte();
    }

    private int damaged(String how) {
        damage = "the block at byte " + start + " " + how;
        body.wrap(bytes, 0, 0);
        return DAMAGED;
    }

    @Nullable
    String damage() {
        return damage;
    }

    /** Returns where the block last read starts. */
    long start() {
        return start;
    }

    long nextStart() {
        return nextStart;
    }

    int number() {
        return nextNumber - 1;
    }

    /** Follows a move of the stream to the start of a block. */
    void movedTo(long offset, int number) {
        nextStart = offset;
        nextNumber = number;
        damage = null;
        body.wrap(bytes, 0, 0);
    }
}
