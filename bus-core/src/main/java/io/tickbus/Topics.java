package io.tickbus;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Every topic of this JVM, by ID and by the dense index that a message's header carries. */
final class Topics {
    static final int MAX = 1 << 16;

    private static final long FNV_OFFSET_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private static final Long2ObjectHashMap<Topic<?>> BY_ID = new Long2ObjectHashMap<>();
    /** Index 0 stands for no topic. */
    private static volatile Topic<?>[] byIndex = new Topic<?>[64];

    private Topics() {}

    static long idOf(String name) {
        long hash = FNV_OFFSET_BASIS;
        for (byte octet : name.getBytes(StandardCharsets.UTF_8)) {
            hash = (hash ^ (octet & 0xff)) * FNV_PRIME;
        }
        return hash;
    }

    @SuppressWarnings("unchecked") // one name is one topic, and its type argument is the declarer's word
    static synchronized <T> Topic<T> declare(String name, @Nullable WeakType valueType) {
        long id = idOf(Checks.name(name, "topic name"));
        Topic<?> known = BY_ID.get(id);
        if (known == null) {
            return add(name, id, valueType);
        }
        if (!known.name().equals(name)) {
            throw new IllegalArgumentException("topics " + Text.quote(known.name()) + " and " + Text.quote(name)
                    + " have the same ID, 0x" + Long.toHexString(id) + "; rename one of them");
        }
        known.redeclare(valueType);
        return (Topic<T>) known;
    }

    private static <T> Topic<T> add(String name, long id, @Nullable WeakType valueType) {
        int index = BY_ID.size() + 1;
        if (index > MAX) {
            throw new IllegalStateException("topic " + Text.quote(name) + " is past the limit of " + MAX
                    + " topics in a JVM; declare each topic once, and put what varies in a target or a field");
        }
        Topic<T> topic = new Topic<>(name, id, index, valueType);
        Topic<?>[] topics = index < byIndex.length ? byIndex : Arrays.copyOf(byIndex, 2 * index);
        topics[index] = topic;
        byIndex = topics; // releases the topic to at()
        BY_ID.put(id, topic);
        return topic;
    }

    static Topic<?> at(int index) {
        return byIndex[index];
    }

    static synchronized @Nullable Topic<?> withId(long id) {
        return BY_ID.get(id);
    }

    static synchronized List<Topic<?>> all() {
        return List.copyOf(Arrays.asList(byIndex).subList(1, BY_ID.size() + 1));
    }
}
