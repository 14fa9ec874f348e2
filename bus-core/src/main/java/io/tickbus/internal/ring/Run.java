package io.tickbus.internal.ring;

/**
 * Like messages on their way to a ring, which differ only in their targets and their first 16 bytes. As a payload it
 * stands for them all, and has their header and topic. Whoever publishes it says how many there are.
 */
public final class Run extends Payload {
    /** The ints that a message has in {@link #words}. */
    public static final int INTS = 4;

    public static final int BYTES_EACH = INTS * Integer.BYTES;

    public final long[] targets;
    /** Ints and not longs, so that setting a field is one store. A long has its low half first. */
    public final int[] words;

    public Run(int size) {
        targets = new long[size];
        words = new int[size * INTS];
    }

    /** Copies one of the messages. {@code into} must hold no object. */
    public void read(int index, Payload into) {
        into.putHead(header & ~Header.RUN, topicId, targets[index], word0(words, index), word1(words, index));
    }

    public static long word0(int[] words, int index) {
        return longAt(words, index * INTS);
    }

    public static long word1(int[] words, int index) {
        return longAt(words, index * INTS + 2);
    }

    private static long longAt(int[] words, int at) {
        return Integer.toUnsignedLong(words[at]) | (long) words[at + 1] << Integer.SIZE;
    }
}
