package io.tickbus.record.internal.rows;

import io.tickbus.record.internal.tree.Utf16;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Reads what a {@link ByteWriter} wrote, and trusts none of it. */
public final class ByteReader {
    /** A name has at most 256 UTF-16 units, of at most three bytes each. */
    private static final int MAX_NAME_BYTES = 3 * 256;

    private byte[] bytes = {};
    private int position;
    private int end;

    public ByteReader wrap(byte[] source, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, source.length);
        bytes = source;
        position = offset;
        end = offset + length;
        return this;
    }

    public byte[] array() {
        return bytes;
    }

    public int remaining() {
        return end - position;
    }

    public int getByte() throws CodecException {
        return bytes[take(1)] & 0xff;
    }

    public int getInt() throws CodecException {
        return (int) ByteWriter.INT.get(bytes, take(Integer.BYTES));
    }

    void getInts(long[] into, int count) throws CodecException {
        int at = take(count * Integer.BYTES);
        for (int index = 0; index < count; index++) {
            into[index] = (int) ByteWriter.INT.get(bytes, at + index * Integer.BYTES);
        }
    }

    public long getLong() throws CodecException {
        return (long) ByteWriter.LONG.get(bytes, take(Long.BYTES));
    }

    public long getVarint() throws CodecException {
        int first = bytes[take(1)];
        return first >= 0 ? first : getLongerVarint(first & 0x7f);
    }

    private long getLongerVarint(int low) throws CodecException {
        long value = low;
        for (int shift = 7; ; shift += 7) {
            int next = getByte();
            if (shift == 63 && next > 1) {
                throw new CodecException("a varint has more than 64 bits");
            }
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
    }

    public long getSigned() throws CodecException {
        long zigzag = getVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** Reads a varint that may be at most {@code max}. The error calls it {@code what}. */
    public int getCount(int max, String what) throws CodecException {
        long count = getVarint();
        if (count < 0 || count > max) {
            throw pastLimit(what, count, max);
        }
        return (int) count;
    }

    public String getName() throws CodecException {
        return getString(MAX_NAME_BYTES);
    }

    public String getString(int maxBytes) throws CodecException {
        int length = getCount(maxBytes, "the length of a string");
        return new String(bytes, take(length), length, StandardCharsets.UTF_8);
    }

    /** Reads what {@link ByteWriter#putText} wrote. */
    public String getText(int maxBytes) throws CodecException {
        long head = getVarint();
        if (head >>> 1 > maxBytes) {
            throw pastLimit("the length of a string", head >>> 1, maxBytes);
        }
        int length = (int) (head >>> 1);
        if ((head & 1) == 0) {
            return new String(bytes, take(length), length, StandardCharsets.UTF_8);
        } else if (length % 2 != 0) {
            throw new CodecException("a string of UTF-16 has " + length + " bytes, which is an odd number");
        }
        return Utf16.decode(bytes, take(length), length);
    }

    /** Passes over {@code count} bytes, and returns where in the {@link #array} they start. */
    public int take(int count) throws CodecException {
        int at = position;
        if (count > end - at) {
            throw cutShort(count);
        }
        position = at + count;
        return at;
    }

    private CodecException cutShort(int count) {
        return new CodecException(
                "the data is cut short: " + count + " bytes are due and " + remaining() + " are left");
    }

    static CodecException pastLimit(String what, long value, long max) {
        return new CodecException(what + " is " + Long.toUnsignedString(value) + ", past the limit of " + max);
    }
}
