package io.tickbus.internal.util;

import java.util.Arrays;

/** Changed copies of arrays that other threads read without a lock. */
public final class Copies {
    private Copies() {}

    public static <T> T[] with(T[] array, T element) {
        return inserting(array, array.length, element);
    }

    /** Returns the array itself if it lacks the element. */
    public static <T> T[] without(T[] array, T element) {
        int at = Arrays.asList(array).indexOf(element);
        return at < 0 ? array : removing(array, at);
    }

    public static <T> T[] inserting(T[] array, int at, T element) {
        T[] copy = Arrays.copyOf(array, array.length + 1);
        System.arraycopy(array, at, copy, at + 1, array.length - at);
        copy[at] = element;
        return copy;
    }

    public static <T> T[] replacing(T[] array, int at, T element) {
        T[] copy = array.clone();
        copy[at] = element;
        return copy;
    }

    public static <T> T[] removing(T[] array, int at) {
        T[] copy = Arrays.copyOf(array, array.length - 1);
        System.arraycopy(array, at + 1, copy, at, copy.length - at);
        return copy;
    }
}
