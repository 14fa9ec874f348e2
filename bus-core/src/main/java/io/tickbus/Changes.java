package io.tickbus;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The subscriptions that were opened or closed since an inbox last looked, so that its routes change only between
 * messages and on the draining thread. Changes are added under the inbox's lock and taken with none.
 */
final class Changes {
    private static final int MIN_PRUNED_LENGTH = 256;

    private final AtomicReference<@Nullable Change> newest = new AtomicReference<>();

    /** {@code length} and {@code closings} count this change and the older ones, the latter since the last pruning. */
    private record Change(
            Subscriber subscriber,
            boolean opening,
            @Nullable Change older,
            int length,
            int closings) {
        static Change after(@Nullable Change older, Subscriber subscriber, boolean opening, int closings) {
            return older == null
                    ? new Change(subscriber, opening, null, 1, closings)
                    : new Change(subscriber, opening, older, older.length + 1, older.closings + closings);
        }
    }

    void add(Subscriber subscriber, boolean opening) {
        Change older;
        Change change;
        do {
            older = newest.get();
            change = Change.after(older, subscriber, opening, opening ? 0 : 1);
        } while (!newest.compareAndSet(older, change)); // releases the subscriber to applyTo()
        if (change.length >= MIN_PRUNED_LENGTH && change.closings >= change.length / 3) {
            prune(change);
        }
    }

    /** Drops the subscriptions that came and went unseen, or an inbox that is not being drained would hoard them. */
    private void prune(Change all) {
        Set<Subscriber> unseen = Collections.newSetFromMap(new IdentityHashMap<>());
        Change kept = null;
        for (Change change : oldestFirst(all)) {
            if (change.opening && !change.subscriber.isOpen()) {
                unseen.add(change.subscriber);
            } else if (!unseen.contains(change.subscriber)) {
                kept = Change.after(kept, change.subscriber, change.opening, 0);
            }
        }
        newest.compareAndSet(all, kept); // fails, rightly, if the inbox has taken them meanwhile
    }

    boolean any() {
        return newest.get() != null;
    }

    void applyTo(Routes routes) {
        for (Change change : oldestFirst(newest.getAndSet(null))) {
            routes.change(change.subscriber, change.opening);
        }
    }

    void discard() {
        newest.set(null);
    }

    private static Deque<Change> oldestFirst(@Nullable Change newest) {
        Deque<Change> changes = new ArrayDeque<>();
        for (Change change = newest; change != null; change = change.older) {
            changes.addFirst(change);
        }
        return changes;
    }
}
