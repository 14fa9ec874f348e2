package io.tickbus.record.internal.rows;

import io.tickbus.record.internal.tree.Utf16;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Appends to an array that grows. Fixed-width numbers are little-endian, and varints are LEB128. */
public final class ByteWriter {
    static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    static final int MAX_VARINT_BYTES = 10;

    private byte[] bytes;
    private int size;

    public ByteWriter(int capacity) {
        bytes = new byte[capacity];
    }

    /** Returns the array that holds the first {@link #size} bytes. A later write may replace it. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Sets the size, to drop what lies past it or to take in what was put in the {@link #array}. */
    public void resize(int newSize) {
        size = newSize;
    }

    /** Drops the first {@code count} bytes, and moves the rest to the front. */
    public void discard(int count) {
        System.arraycopy(bytes, count, bytes, 0, size - count);
        size -= count;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    public void putByte(int value) {
        room(1)[size++] = (byte) value;
    }

    public void putInt(int value) {
        INT.set(room(Integer.BYTES), size, value);
        size += Integer.BYTES;
    }

    public void putLong(long value) {
        LONG.set(room(Long.BYTES), size, value);
        size += Long.BYTES;
    }

    public void putVarint(long value) {
        size = putVarint(room(MAX_VARINT_BYTES), size, value);
    }

    public void putSigned(long value) {
        putVarint(zigzag(value));
    }

    public void putBytes(byte[] source, int offset, int length) {
        System.arraycopy(source, offset, room(length), size, length);
        size += length;
    }

    /** Writes the length as a varint, and then the bytes. */
    public void putSized(byte[] source) {
        putVarint(source.length);
        putBytes(source, 0, source.length);
    }

    public void putString(String text) {
        putSized(text.getBytes(StandardCharsets.UTF_8));
    }

    /** As {@link #putString}, but keeps half of a surrogate pair, for which UTF-8 has no bytes. */
    public void putText(String text) {
        boolean wide = !Utf16.fitsUtf8(text);
        byte[] encoded = wide ? Utf16.encode(text) : text.getBytes(StandardCharsets.UTF_8);
        putVarint(2L * encoded.length + (wide ? 1 : 0));
        putBytes(encoded, 0, encoded.length);
    }

    /** Returns the array, with room for {@code count} more bytes. */
    byte[] room(int count) {
        if (count > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(size + count, bytes.length + bytes.length / 2));
        }
        return bytes;
    }

    /** Returns the position after the varint. */
    static int putVarint(byte[] into, int position, long value) {
        int at = position;
        long rest = value;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            into[at++] = (byte) (rest | 0x80);
        }
        into[at] = (byte) rest;
        return at + 1;
    }

    static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }
}
