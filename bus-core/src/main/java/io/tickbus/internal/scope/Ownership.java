package io.tickbus.internal.scope;

import io.tickbus.Scope;
import io.tickbus.Subscription;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which of a bus's scopes own which resources. Each scope has a list of what it owns, and a table finds the entries by
 * their resource's identity. So a resource of ours that is closed leaves all its owners, by way of its {@link Owners}.
 *
 * <p>This object's lock guards the table and the lists, and no other is taken under it. Nothing here makes a call
 * between the stores of one change. No two buses share that lock: a resource that another bus's scope owns remembers
 * that bus, weakly.
 */
public final class Ownership {
    private static final int MIN_BUCKETS = 16;

    static {
        // A scope may first be closed with no stack or heap to spare, and an initialiser that fails does so for good.
        Objects.requireNonNull(Holdings.NOTHING);
    }

    /** Knows the resources that are the API's own classes. */
    public interface OwnKinds {
        /** Returns those who may own it, or null if it is not one of ours. */
        @Nullable
        Owners ownersOf(AutoCloseable resource);

        boolean hasClosed(AutoCloseable resource);
    }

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

        private final int hash;
        private final boolean part;
        private boolean held;
        // In its scope's list, and in its bucket.
        private @Nullable Owned older;
        private @Nullable Owned newer;
        private @Nullable Owned previous;
        private @Nullable Owned next;

        Owned(ScopeNode owner, AutoCloseable resource, long serial) {
            this.owner = owner;
            this.resource = resource;
            this.serial = serial;
            hash = System.identityHashCode(resource);
            part = resource instanceof Scope || resource instanceof Subscription;
        }
    }

    final OwnKinds kinds;
    /** Those who may own a part of this bus. */
    final Owners owners;
    /** What the {@link Owners} of most resources hold. */
    final List<WeakReference<Ownership>> alone = List.of(new WeakReference<>(this));

    private @Nullable Owned[] buckets = new Owned[MIN_BUCKETS];
    private int size;
    /** How many of the resources are scopes or subscriptions. While none is, closing those costs no look-up. */
    private volatile int parts;

    public Ownership(Owners ofBus, OwnKinds kinds) {
        owners = ofBus;
        this.kinds = kinds;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    synchronized void add(Owned owned) {
        if (size > buckets.length) {
            rehash(2 * buckets.length);
        }
        int bucket = owned.hash & (buckets.length - 1);
        owned.next = buckets[bucket];
        if (owned.next != null) {
            owned.next.previous = owned;
        }
        buckets[bucket] = owned;
        size++;
        parts += owned.part ? 1 : 0;

        owned.held = true;
        owned.older = owned.owner.newestOwned;
        if (owned.older != null) {
            owned.older.newer = owned;
        }
        owned.owner.newestOwned = owned;
    }

    boolean holdsParts() {
        return parts > 0;
    }

    /** Returns the most that a running handler could be using of what a scope owns. */
    synchronized Holdings holdingsOf(ScopeNode scope) {
        Holdings holdings = Holdings.NOTHING;
        for (Owned owned = scope.newestOwned; owned != null; owned = owned.older) {
            if (owned.resource instanceof Scope) {
                holdings = Holdings.SCOPES;
            } else if (!needsNoWait(owned.resource)) {
                return Holdings.RESOURCES;
            }
        }
        return holdings;
    }

    /** Tells whether a resource is one that no running handler can be using. */
    static boolean needsNoWait(AutoCloseable resource) {
        return resource instanceof NextMessage<?> || resource instanceof Subscription;
    }

    /** Takes a resource out of one scope or, if that is null, of all of this bus's. */
    synchronized void release(Object resource, @Nullable ScopeNode owner) {
        if (buckets.length > MIN_BUCKETS && size < buckets.length / 8) {
            rehash(buckets.length / 2);
        }
        Owned owned = buckets[System.identityHashCode(resource) & (buckets.length - 1)];
        while (owned != null) {
            Owned next = owned.next;
            if (owned.resource == resource && (owner == null || owned.owner == owner)) {
                remove(owned);
            }
            owned = next;
        }
    }

    /** Takes an entry out of its scope, and tells whether it was still there. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    synchronized boolean remove(Owned owned) {
        if (!owned.held) {
            return false;
        }
        owned.held = false;
        if (owned.previous == null) {
            buckets[owned.hash & (buckets.length - 1)] = owned.next;
        } else {
            owned.previous.next = owned.next;
        }
        if (owned.next != null) {
            owned.next.previous = owned.previous;
        }
        size--;
        parts -= owned.part ? 1 : 0;

        if (owned.newer == null) {
            owned.owner.newestOwned = owned.older;
        } else {
            owned.newer.older = owned.older;
        }
        if (owned.older != null) {
            owned.older.newer = owned.newer;
        }
        owned.older = owned.newer = owned.previous = owned.next = null;
        if (size == 0 && buckets.length > MIN_BUCKETS) {
            try {
                buckets = new Owned[MIN_BUCKETS];
            } catch (OutOfMemoryError full) {
                // The large table will do.
            }
        }
        return true;
    }

    private void rehash(int length) {
        @Nullable Owned[] table = new Owned[length];
        for (Owned first : buckets) {
            Owned owned = first;
            while (owned != null) {
                Owned next = owned.next;
                owned.previous = null;
                owned.next = table[owned.hash & (length - 1)];
                if (owned.next != null) {
                    owned.next.previous = owned;
                }
                table[owned.hash & (length - 1)] = owned;
                owned = next;
            }
        }
        buckets = table;
    }
}
