package io.tickbus.record.internal.tree;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A string's own units, little-endian. The JDK's charsets would replace half of a surrogate pair. */
public final class Utf16 {
    private Utf16() {}

    /** Tells whether every surrogate has its partner. */
    public static boolean fitsUtf8(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (Character.isSurrogate(text.charAt(index)) && Character.isBmpCodePoint(text.codePointAt(index++))) {
                return false;
            }
        }
        return true;
    }

    public static byte[] encode(String text) {
        byte[] bytes = new byte[2 * text.length()];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().put(text);
        return bytes;
    }

    public static String decode(byte[] bytes, int offset, int length) {
        return ByteBuffer.wrap(bytes, offset, length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asCharBuffer()
                .toString();
    }
}
