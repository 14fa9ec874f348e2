package io.tickbus.internal.inbox;

import io.tickbus.Scope;
import io.tickbus.Subscription;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Which scopes own which resources. Each scope has a list of what it owns, and one table for the JVM finds the entries
 * by their resource's identity. So a resource of ours that is closed leaves all its owners, and needs no field for it.
 *
 * <p>The table is weak, so a scope that is dropped takes its entries along. This class's lock guards the table and the
 * lists, and no other is taken under it. Nothing here makes a call between the stores of one change.
 */
public final class Ownership {
    private static final int MIN_BUCKETS = 16;
    private static final ReferenceQueue<Owned> DROPPED = new ReferenceQueue<>();

    private static @Nullable Link[] buckets = new Link[MIN_BUCKETS];
    private static int size;
    /** How many of the resources are scopes or subscriptions. While none is, closing those costs no look-up. */
    private static volatile int parts;

    enum Holdings {
        NOTHING,
        /** Only other scopes, which may own resources in their turn. */
        SCOPES,
        RESOURCES
    }

    /** One scope's hold on one resource. */
    static final class Owned {
        final ScopeNode owner;
        final AutoCloseable resource;
        /** Orders it among the scope's other resources and its children. */
        final long serial;

        private @Nullable Link link;
        private @Nullable Owned older;
        private @Nullable Owned newer;

        Owned(ScopeNode owner, AutoCloseable resource, long serial) {
            this.owner = owner;
            this.resource = resource;
            this.serial = serial;
        }
    }

    private static final class Link extends WeakReference<Owned> {
        final int hash;
        final boolean part;

        @Nullable
        Link previous;

        @Nullable
        Link next;

        Link(Owned owned) {
            super(owned, DROPPED);
            hash = System.identityHashCode(owned.resource);
            part = owned.resource instanceof Scope || owned.resource instanceof Subscription;
        }
    }

    private Ownership() {}

    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    static synchronized void add(Owned owned) {
        for (Object dropped = DROPPED.poll(); dropped != null; dropped = DROPPED.poll()) {
            unlink((Link) dropped);
        }
        if (size > buckets.length) {
            rehash(2 * buckets.length);
        }
        Link link = new Link(owned);
        int bucket = link.hash & (buckets.length - 1);
        link.next = buckets[bucket];
        if (link.next != null) {
            link.next.previous = link;
        }
        buckets[bucket] = link;
        size++;
        parts += link.part ? 1 : 0;
        owned.link = link;
        owned.older = owned.owner.newestOwned;
        if (owned.older != null) {
            owned.older.newer = owned;
        }
        owned.owner.newestOwned = owned;
    }

    static synchronized @Nullable Owned newestOf(ScopeNode scope) {
        return scope.newestOwned;
    }

    /** Returns the most that a running handler could be using of what a scope owns. */
    static synchronized Holdings holdingsOf(ScopeNode scope) {
        Holdings holdings = Holdings.NOTHING;
        for (Owned owned = scope.newestOwned; owned != null; owned = owned.older) {
            if (owned.resource instanceof Scope) {
                holdings = Holdings.SCOPES;
            } else if (!(owned.resource instanceof NextMessage<?> || owned.resource instanceof Subscription)) {
                return Holdings.RESOURCES;
            }
        }
        return holdings;
    }

    /** Takes a resource out of every scope that owns it. Whatever of ours can be closed calls this when it is. */
    public static void release(Object resource) {
        release(resource, null);
    }

    /** As {@link #release(Object)}, for a scope or a subscription, of which there are many. */
    static void releasePart(Object part) {
        if (parts > 0) {
            release(part, null);
        }
    }

    /** Takes a resource out of one scope or, if that is null, of all. */
    static synchronized void release(Object resource, @Nullable ScopeNode owner) {
        if (buckets.length > MIN_BUCKETS && size < buckets.length / 8) {
            rehash(buckets.length / 2);
        }
        Link link = buckets[System.identityHashCode(resource) & (buckets.length - 1)];
        while (link != null) {
            Link next = link.next;
            Owned owned = link.get();
            if (owned != null && owned.resource == resource && (owner == null || owned.owner == owner)) {
                remove(owned);
            }
            link = next;
        }
    }

    /** Takes an entry out of its scope, and tells whether it was still there. */
    static synchronized boolean remove(Owned owned) {
        Link link = owned.link;
        if (link == null) {
            return false;
        }
        unlink(link);
        owned.link = null;
        if (owned.newer == null) {
            owned.owner.newestOwned = owned.older;
        } else {
            owned.newer.older = owned.older;
        }
        if (owned.older != null) {
            owned.older.newer = owned.newer;
        }
        owned.older = owned.newer = null;
        if (size == 0 && buckets.length > MIN_BUCKETS) {
            try {
                buckets = new Link[MIN_BUCKETS];
            } catch (OutOfMemoryError full) {
                // The large table will do.
            }
        }
        return true;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    private static void unlink(Link link) {
        int bucket = link.hash & (buckets.length - 1);
        if (link.previous != null) {
            link.previous.next = link.next;
        } else if (buckets[bucket] == link) {
            buckets[bucket] = link.next;
        } else {
            return;
        }
        if (link.next != null) {
            link.next.previous = link.previous;
        }
        link.previous = link.next = null;
        size--;
        parts -= link.part ? 1 : 0;
    }

    private static void rehash(int length) {
        @Nullable Link[] table = new Link[length];
        for (Link first : buckets) {
            Link link = first;
            while (link != null) {
                Link next = link.next;
                link.previous = null;
                link.next = table[link.hash & (length - 1)];
                if (link.next != null) {
                    link.next.previous = link;
                }
                table[link.hash & (length - 1)] = link;
                link = next;
            }
        }
        buckets = table;
    }
}
