package io.tickbus.internal.route;

import org.jspecify.annotations.Nullable;

/**
 * The subscribers of one address, in the order that they are called. An address is a {@link Reach} with a topic and a
 * target. A lone {@link Subscriber} is its own roster, and null is the empty one.
 *
 * <p>A roster never changes. A change builds another and stores it in the place of the first, so the draining thread
 * needs no lock, and an error that strikes halfway has changed nothing.
 */
public abstract sealed class Roster permits Subscriber, RosterTree {
    /** The topic's index and the reach, in one word so that an entity's subscription fits in 48 bytes. */
    final int address;

    final long target;

    Roster(int address, long target) {
        this.address = address;
        this.target = target;
    }

    abstract int size();

    abstract Subscriber last();

    public static @Nullable Subscriber at(@Nullable Roster roster, int rank) {
        if (roster instanceof RosterTree tree) {
            return rank < tree.size() ? tree.at(rank) : null;
        }
        return rank == 0 ? (Subscriber) roster : null;
    }

    /** Returns the rank of the first that is called after {@code previous}, which need not be on the roster. */
    public static int rankAfter(@Nullable Roster roster, @Nullable Subscriber previous) {
        if (roster == null || previous == null) {
            return 0;
        }
        if (roster instanceof RosterTree tree) {
            return tree.rankAfter(previous);
        }
        return previous.precedes(roster.last()) ? 0 : 1;
    }

    public static int sizeOf(@Nullable Roster roster) {
        return roster == null ? 0 : roster.size();
    }

    /** Adds or removes a subscriber, and returns the same roster if there is nothing to do. */
    static @Nullable Roster change(@Nullable Roster roster, Subscriber subscriber, boolean add) {
        if (roster instanceof RosterTree tree) {
            return add ? tree.with(subscriber) : tree.without(subscriber);
        }
        if (roster == null || roster == subscriber) {
            return add ? subscriber : null;
        }
        return add ? RosterTree.of(roster.last()).with(subscriber) : roster;
    }
}
