package io.tickbus.internal.classes;

import io.tickbus.Topic;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Maps classes to their topics, and pins no class loader. A {@code ClassValue} would do, but Android 13 has none.
 *
 * <p>The table is open-addressed, and at most half full. Its owner's lock guards {@link #put}. A {@link #get} needs no
 * lock: one that races a put at worst misses the new entry, and its caller then asks again under the lock.
 */
final class ClassTable {
    private static final int MIN_LENGTH = 256;

    private volatile @Nullable Entry[] entries = new Entry[MIN_LENGTH];
    /** Counts the entries of unloaded classes too, until the table is next rebuilt. */
    private int size;

    private static final class Entry extends WeakReference<Class<?>> {
        final Topic<?> topic;

        Entry(Class<?> type, Topic<?> topic) {
            super(type);
            this.topic = topic;
        }
    }

    @Nullable
    Topic<?> get(Class<?> type) {
        @Nullable Entry[] table = entries; // pairs with the store in rebuild()
        int mask = table.length - 1;
        for (int place = System.identityHashCode(type) & mask; ; place = (place + 1) & mask) {
            Entry entry = table[place];
            if (entry == null) {
                return null;
            }
            if (entry.get() == type) {
                return entry.topic;
            }
        }
    }

    /** Adds a class that is not here yet. */
    void put(Class<?> type, Topic<?> topic) {
        if (size >= entries.length / 2) {
            rebuild();
        }
        insert(entries, type, new Entry(type, topic));
        size++;
    }

    private void rebuild() {
        int loaded = 0;
        for (Entry entry : entries) {
            loaded += entry == null || entry.get() == null ? 0 : 1;
        }
        @Nullable Entry[] table = new Entry[Math.max(MIN_LENGTH, 4 * Integer.highestOneBit(loaded))];
        for (Entry entry : entries) {
            Class<?> type = entry == null ? null : entry.get();
            if (entry != null && type != null) {
                insert(table, type, entry);
            }
        }
        entries = table;
        size = loaded;
    }

    private static void insert(@Nullable Entry[] table, Class<?> type, Entry entry) {
        int mask = table.length - 1;
        int place = System.identityHashCode(type) & mask;
        while (table[place] != null) {
            place = (place + 1) & mask;
        }
        table[place] = entry;
    }
}
