package io.tickbus.aeron.internal.session;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers something about peers that may come again. Strangers can be any number, so it keeps only the latest. */
final class Recent<K, V> {
    private static final int LIMIT = 4096;

    private final Map<K, V> entries = new LinkedHashMap<>(16, 0.75f, true);

    /** Returns what it had for the key. */
    @Nullable
    V put(K key, V value) {
        V earlier = entries.put(key, value);
        if (entries.size() > LIMIT) {
            entries.remove(entries.keySet().iterator().next());
        }
        return earlier;
    }

    @Nullable
    V get(K key) {
        return entries.get(key);
    }

    void remove(K key) {
        entries.remove(key);
    }
}
