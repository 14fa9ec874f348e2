package io.tickbus.internal.inbox;

import io.tickbus.internal.ring.Payload;
import org.jspecify.annotations.Nullable;

/** The messages that one scope's own subscriptions have yet to get, oldest first. See {@link KeptMessages}. */
final class KeptQueue {
    /** A copy of a message, shared by those who keep it. */
    static final class Kept extends Payload {
        boolean consumed;
    }

    /** One subscription's claim to a kept message. */
    static final class Entry {
        final Kept message;
        final ScopedSubscriber subscriber;
        /** Its place among all the entries of the inbox. */
        long order;
        /** The queue of the paused scope whose limit it counts against, if it does. */
        @Nullable
        KeptQueue charged;

        @Nullable
        Entry next;

        Entry(Kept message, ScopedSubscriber subscriber) {
            this.message = message;
            this.subscriber = subscriber;
        }
    }

    final ScopeNode scope;

    @Nullable
    Entry first;

    @Nullable
    Entry last;
    /** The messages here. */
    int messages;

    /** The messages that this scope's pause has had it and its children keep. */
    int charges;
    /** The number of the delivery that was last counted in {@link #charges}. */
    long lastCharged = -1;

    boolean overflowed;

    // Its place in the heap of the queues that are due, by the order of its first entry when it got there.
    boolean due;
    long key;

    @Nullable
    KeptQueue left;

    @Nullable
    KeptQueue right;

    KeptQueue(ScopeNode scope) {
        this.scope = scope;
    }

    /** Merges two skew heaps. It makes no call, so that a stack overflow cannot leave it half done. */
    static @Nullable KeptQueue merge(@Nullable KeptQueue one, @Nullable KeptQueue other) {
        KeptQueue root = null;
        KeptQueue parent = null;
        KeptQueue a = one;
        KeptQueue b = other;
        while (a != null || b != null) {
            KeptQueue least = a == null || (b != null && b.key < a.key) ? b : a;
            KeptQueue rest = least == a ? b : a;
            if (parent == null) {
                root = least;
            } else {
                parent.left = least;
            }
            if (least == null || rest == null) {
                break;
            }
            a = least.right;
            b = rest;
            least.right = least.left;
            parent = least;
        }
        return root;
    }
}
