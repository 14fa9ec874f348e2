package io.tickbus.internal.util;

import java.util.HashMap;
import java.util.Map;

/** Maps that stay in use after an {@link OutOfMemoryError}. */
public final class Maps {
    private static final int FIRST_TABLE = 16;

    private Maps() {}

    /**
     * A {@link HashMap} that finds no memory for its first table takes the threshold as the size of its next try. Unless
     * that is a power of two, as this load factor makes it, it loses keys when it grows.
     */
    public static <K, V> Map<K, V> sturdy() {
        return new HashMap<>(FIRST_TABLE, 1f);
    }
}
