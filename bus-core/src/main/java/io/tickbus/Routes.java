package io.tickbus;

import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Who in one inbox gets what. A route is a list of subscribers linked to each other, so an entity costs one map entry
 * and a change takes constant time however long the route. Only the draining thread comes here.
 */
final class Routes {
    /** The key of the kinds that have only one route. */
    private static final long ONLY = 0;

    private static final int MIN_SHRUNK_CAPACITY = 1024;

    private final Long2ObjectHashMap<Subscriber> byTopic = new Long2ObjectHashMap<>();
    private final Long2ObjectHashMap<Subscriber> byTarget = new Long2ObjectHashMap<>();
    private final Long2ObjectHashMap<Subscriber> everything = new Long2ObjectHashMap<>();
    private final Long2ObjectHashMap<Subscriber> afterDrain = new Long2ObjectHashMap<>();

    @Nullable
    Subscriber ofTopic(long id) {
        return first(byTopic, id);
    }

    @Nullable
    Subscriber ofTarget(long target) {
        return first(byTarget, target);
    }

    @Nullable
    Subscriber ofEverything() {
        return first(everything, ONLY);
    }

    @Nullable
    Subscriber ofAfterDrain() {
        return first(afterDrain, ONLY);
    }

    void add(Subscriber subscriber) {
        Long2ObjectHashMap<Subscriber> table = tableOf(subscriber);
        Subscriber first = table.get(subscriber.key);
        if (first == null) {
            table.put(subscriber.key, subscriber);
        } else {
            // Sorting waits for the next delivery, which walks the whole route anyway.
            first.unsorted |= first.previous.compareTo(subscriber) > 0;
            append(first, subscriber);
        }
    }

    void remove(Subscriber subscriber) {
        Long2ObjectHashMap<Subscriber> table = tableOf(subscriber);
        Subscriber first = table.get(subscriber.key);
        Subscriber next = subscriber.next;
        if (first == null) {
            return; // its inbox has closed and dropped the routes
        }
        if (subscriber != first) {
            subscriber.previous.next = next;
            (next == null ? first : next).previous = subscriber.previous;
        } else if (next != null) {
            next.previous = subscriber.previous;
            next.unsorted = subscriber.unsorted;
            table.put(subscriber.key, next);
        } else {
            table.remove(subscriber.key);
            if (table.capacity() >= MIN_SHRUNK_CAPACITY && table.size() < table.capacity() / 16) {
                table.compact();
            }
        }
        unlink(subscriber);
    }

    private Long2ObjectHashMap<Subscriber> tableOf(Subscriber subscriber) {
        return switch (subscriber.kind) {
            case TOPIC -> byTopic;
            case TARGET -> byTarget;
            case EVERYTHING -> everything;
            case AFTER_DRAIN -> afterDrain;
        };
    }

    private static @Nullable Subscriber first(Long2ObjectHashMap<Subscriber> table, long key) {
        if (table.isEmpty()) {
            return null;
        }
        Subscriber first = table.get(key);
        return first != null && first.unsorted ? sort(table, first) : first;
    }

    private static Subscriber sort(Long2ObjectHashMap<Subscriber> table, Subscriber unsorted) {
        List<Subscriber> route = new ArrayList<>();
        for (Subscriber subscriber = unsorted; subscriber != null; subscriber = subscriber.next) {
            route.add(subscriber);
        }
        route.sort(Subscriber::compareTo);
        route.forEach(Routes::unlink);
        Subscriber first = route.get(0);
        route.subList(1, route.size()).forEach(subscriber -> append(first, subscriber));
        table.put(first.key, first);
        return first;
    }

    private static void append(Subscriber first, Subscriber subscriber) {
        subscriber.previous = first.previous;
        first.previous.next = subscriber;
        first.previous = subscriber;
    }

    private static void unlink(Subscriber subscriber) {
        subscriber.next = null;
        subscriber.previous = subscriber;
        subscriber.unsorted = false;
    }
}
