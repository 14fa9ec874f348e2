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

    private static final int NATURAL_BITS = 48;

    final ByteReader body = new ByteReader();

    private final InputStream stream;
    private final int version;
    private final CRC32C crc = new CRC32C();
    private byte[] bytes = new byte[Format.RUN_BYTES + Format.RUN_BYTES / 8];
    private long start;
    private long nextStart = Format.HEADER_BYTES;
    private int nextNumber;
    private boolean takesAnyNumber;
    private long limit = Long.MAX_VALUE;
    private @Nullable String damage;
    private boolean cut;
    /** Whether the damaged part ended in a zero, and what follows it has yet to be looked at. */
    private boolean mayBeBlank;

    BlockReader(Format format, InputStream stream) throws IOException {
        this.stream = stream;
        version = format.readHeader(stream);
        takesAnyNumber = version > 1; // a trimmed file keeps the numbers that its blocks had
    }

    /** Reads a block, and returns its type with its contents in {@link #body}, or {@link #DAMAGED}. */
    int next() throws IOException {
        start = nextStart;
        int got = start < limit ? stream.readNBytes(bytes, 0, Format.HEAD_BYTES) : 0;
        if (got < Format.HEAD_BYTES) {
            return cut(got == 0 ? "is missing" : "is cut short");
        }
        body.wrap(bytes, 0, Format.HEAD_BYTES);
        int length = body.getInt();
        int number = body.getInt();
        int bodyCrc = body.getInt();
        if (body.getInt() != BlockWriter.checksum(crc, bytes, 0, Format.HEAD_BYTES - Integer.BYTES)) {
            mayBeBlank = bytes[Format.HEAD_BYTES - 1] == 0;
            return damaged((length | number | bodyCrc) == 0 ? "is blank" : "has a damaged head");
        } else if (length < 1 || length > Format.MAX_BODY_BYTES) {
            throw new CodecException("the block at byte " + start + " claims " + Integer.toUnsignedString(length)
                    + " bytes, and a block has 1 to " + Format.MAX_BODY_BYTES);
        } else if (number != nextNumber && !takesAnyNumber) {
            return damaged("is out of order");
        }
        if (length > bytes.length) {
            bytes = new byte[length];
        }
        if (stream.readNBytes(bytes, 0, length) < length) {
            return cut("is cut short");
        } else if (bodyCrc != BlockWriter.checksum(crc, bytes, 0, length)) {
            mayBeBlank = bytes[length - 1] == 0;
            return damaged("fails its checksum");
        }
        nextStart += Format.HEAD_BYTES + length;
        nextNumber = number + 1;
        takesAnyNumber = false;
        return body.wrap(bytes, 0, length).getByte();
    }

    private int cut(String how) {
        cut = true;
        return damaged(how);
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

    /**
     * Tells whether it met damage that is more than the end of what was written. A power cut leaves zeros where the disk
     * had yet to be written, so this may read on, and the stream must not have moved since the damage.
     */
    boolean isHarmed() throws IOException {
        if (mayBeBlank) {
            mayBeBlank = false;
            cut = isRestBlank();
        }
        return damage != null && !cut;
    }

    private boolean isRestBlank() throws IOException {
        for (int got; (got = stream.read(bytes)) > 0; ) {
            for (int at = 0; at < got; at++) {
                if (bytes[at] != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    int version() {
        return version;
    }

    /** Reads a varint of the body that counts frames, milliseconds or the like, with room to go on counting. */
    long getNatural(String what) throws CodecException {
        long value = body.getVarint();
        if (value >>> NATURAL_BITS != 0) {
            throw new CodecException(
                    what + " is " + Long.toUnsignedString(value) + ", past the limit of 2^" + NATURAL_BITS + " - 1");
        }
        return value;
    }

    CodecException outOfPlace(int type) {
        return new CodecException("the block at byte " + start + " has type " + type + ", out of place");
    }

    /** Reads no block in future that it has not reached now, although the file may still be growing. */
    void stopHere() {
        limit = nextStart;
    }

    boolean isAtLimit() {
        return nextStart == limit;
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

    Index.Mark markOfNext(long frame) {
        return new Index.Mark(nextStart, nextNumber, frame);
    }

    /** Follows a move of the stream to the start of a block. */
    void movedTo(long offset, int number) {
        nextStart = offset;
        nextNumber = number;
        takesAnyNumber = false;
        damage = null;
        cut = mayBeBlank = false;
        body.wrap(bytes, 0, 0);
    }

    /** Follows a move to what may be a block, of any number. */
    void movedTo(long offset) {
        movedTo(offset, 0);
        takesAnyNumber = true;
    }
}
