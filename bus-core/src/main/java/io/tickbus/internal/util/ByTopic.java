package io.tickbus.internal.util;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Lists of things by topic index, which any thread reads with no lock. A change that is cut short may be repeated. */
public final class ByTopic<T> {
    private final T[] none;
    private volatile AtomicReferenceArray<T @Nullable []> lists = new AtomicReferenceArray<>(0);

    /** {@code none} is an empty array of the things' type. */
    public ByTopic(T[] none) {
        this.none = none;
    }

    public T[] of(int topicIndex) {
        AtomicReferenceArray<T @Nullable []> all = lists;
        T[] list = topicIndex < all.length() ? all.get(topicIndex) : null;
        return list == null ? none : list;
    }

    public synchronized void add(int[] topicIndexes, T thing) {
        for (int topic : topicIndexes) {
            if (topic >= lists.length()) {
                lists = copyOfLists(2 * topic + 1);
            }
            lists.set(topic, Copies.with(Copies.without(of(topic), thing), thing));
        }
    }

    public synchronized void remove(int[] topicIndexes, T thing) {
        for (int topic : topicIndexes) {
            if (topic < lists.length()) {
                lists.set(topic, Copies.without(of(topic), thing));
            }
        }
    }

    private AtomicReferenceArray<T @Nullable []> copyOfLists(int length) {
        AtomicReferenceArray<T @Nullable []> larger = new AtomicReferenceArray<>(length);
        for (int topic = 0; topic < lists.length(); topic++) {
            larger.set(topic, lists.get(topic));
        }
        return larger;
    }
}
