package io.tickbus;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A route is a list of subscribers linked to each other and known by its first, so an entity's route costs no object
 * of its own and a change takes constant time however long the route. Each method returns the new first.
 */
final class Route {
    private Route() {}

    static @Nullable Subscriber change(@Nullable Subscriber first, Subscriber subscriber, boolean add) {
        return add ? add(first, subscriber) : remove(first, subscriber);
    }

    private static Subscriber add(@Nullable Subscriber first, Subscriber subscriber) {
        if (first == null) {
            return subscriber;
        }
        // Sorting waits for the next delivery, which walks the whole route anyway.
        first.unsorted |= first.previous.compareTo(subscriber) > 0;
        subscriber.previous = first.previous;
        first.previous.next = subscriber;
        first.previous = subscriber;
        return first;
    }

    private static @Nullable Subscriber remove(@Nullable Subscriber first, Subscriber subscriber) {
        if (first == null) {
            return null; // its inbox has closed and dropped the routes
        }
        Subscriber next = subscriber.next;
        if (subscriber != first) {
            subscriber.previous.next = next;
            (next == null ? first : next).previous = subscriber.previous;
        } else if (next != null) {
            next.previous = subscriber.previous;
            next.unsorted = subscriber.unsorted;
        }
        unlink(subscriber);
        return subscriber == first ? next : first;
    }

    static Subscriber sort(Subscriber unsorted) {
        List<Subscriber> route = new ArrayList<>();
        for (Subscriber subscriber = unsorted; subscriber != null; subscriber = subscriber.next) {
            route.add(subscriber);
        }
        route.sort(Subscriber::compareTo);
        route.forEach(Route::unlink);
        Subscriber first = route.get(0);
        route.subList(1, route.size()).forEach(subscriber -> add(first, subscriber));
        return first;
    }

    private static void unlink(Subscriber subscriber) {
        subscriber.next = null;
        subscriber.previous = subscriber;
        subscriber.unsorted = false;
    }
}
