package io.tickbus;

import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Who in one inbox gets what: its {@linkplain Route routes}, found in order. Only the draining thread comes here. */
final class Routes {
    private static final int MIN_SHRUNK_CAPACITY = 1024;

    /** Open addressing by topic ID, which is a hash already. At most a quarter full, and nothing is ever removed. */
    private @Nullable TopicRoute[] byTopic = new TopicRoute[16];

    private int topics;
    private final Long2ObjectHashMap<Subscriber> byTarget = new Long2ObjectHashMap<>();
    private @Nullable Subscriber everything;
    private @Nullable Subscriber afterDrain;

    @Nullable
    TopicRoute ofTopic(long id) {
        @Nullable TopicRoute[] table = byTopic;
        for (int place = Long.hashCode(id); ; place++) {
            TopicRoute route = table[place & (table.length - 1)];
            if (route == null || route.id == id) {
                return route;
            }
        }
    }

    @Nullable
    Subscriber ofTarget(long target) {
        if (byTarget.isEmpty()) {
            return null;
        }
        Subscriber first = byTarget.get(target);
        if (first != null && first.unsorted) {
            first = Route.sort(first);
            byTarget.put(target, first);
        }
        return first;
    }

    @Nullable
    Subscriber ofEverything() {
        if (everything != null && everything.unsorted) {
            everything = Route.sort(everything);
        }
        return everything;
    }

    @Nullable
    Subscriber ofAfterDrain() {
        if (afterDrain != null && afterDrain.unsorted) {
            afterDrain = Route.sort(afterDrain);
        }
        return afterDrain;
    }

    /** Adds a subscriber to its route, or removes it. */
    void change(Subscriber subscriber, boolean add) {
        switch (subscriber.kind) {
            case TOPIC -> topicRoute(subscriber.key).change(subscriber, add);
            case TARGET -> putTarget(subscriber.key, Route.change(byTarget.get(subscriber.key), subscriber, add));
            case EVERYTHING -> everything = Route.change(everything, subscriber, add);
            case AFTER_DRAIN -> afterDrain = Route.change(afterDrain, subscriber, add);
        }
    }

    private void putTarget(long target, @Nullable Subscriber first) {
        if (first != null) {
            byTarget.put(target, first);
            return;
        }
        byTarget.remove(target);
        if (byTarget.capacity() >= MIN_SHRUNK_CAPACITY && byTarget.size() < byTarget.capacity() / 16) {
            byTarget.compact();
        }
    }

    private TopicRoute topicRoute(long id) {
        TopicRoute route = ofTopic(id);
        if (route == null) {
            if (++topics > byTopic.length / 4) {
                rehash();
            }
            route = new TopicRoute(id);
            insert(route);
        }
        return route;
    }

    private void rehash() {
        @Nullable TopicRoute[] old = byTopic;
        byTopic = new TopicRoute[2 * old.length];
        for (TopicRoute route : old) {
            if (route != null) {
                insert(route);
            }
        }
    }

    private void insert(TopicRoute route) {
        int place = Long.hashCode(route.id);
        while (byTopic[place & (byTopic.length - 1)] != null) {
            place++;
        }
        byTopic[place & (byTopic.length - 1)] = route;
    }
}
