package io.tickbus.internal.route;

import io.tickbus.internal.util.Copies;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A roster of several: a B-tree that is copied along one path to change it, so that a change costs the logarithm of
 * its size whatever the priorities. Most are a single leaf. Nodes are dropped when empty, and never merged.
 */
final class RosterTree extends Roster {
    private static final int MAX_PARTS = 32;

    /** Subscribers in a leaf, and else trees. */
    private final Roster[] parts;
    /** The rank after each part's last. Null in a leaf. */
    private final int @Nullable [] ends;

    private final Subscriber last;

    private RosterTree(Roster[] parts) {
        super(parts[0].address, parts[0].target);
        this.parts = parts;
        last = parts[parts.length - 1].last();
        ends = parts[0] instanceof Subscriber ? null : endsOf(parts);
    }

    static RosterTree of(Subscriber only) {
        return new RosterTree(new Roster[] {only});
    }

    private static int[] endsOf(Roster[] parts) {
        int[] ends = new int[parts.length];
        int rank = 0;
        for (int i = 0; i < parts.length; i++) {
            rank += parts[i].size();
            ends[i] = rank;
        }
        return ends;
    }

    @Override
    int size() {
        return ends == null ? parts.length : ends[ends.length - 1];
    }

    @Override
    Subscriber last() {
        return last;
    }

    Subscriber at(int rank) {
        if (ends == null) {
            return (Subscriber) parts[rank];
        }
        int found = Arrays.binarySearch(ends, rank);
        int part = found < 0 ? ~found : found + 1;
        return tree(part).at(rank - startOf(part));
    }

    int rankAfter(Subscriber previous) {
        int part = placeOf(previous);
        if (part == parts.length) {
            return size();
        }
        return startOf(part) + Roster.rankAfter(parts[part], previous);
    }

    Roster with(Subscriber subscriber) {
        RosterTree root = insert(subscriber);
        return root.parts.length > MAX_PARTS ? new RosterTree(root.splitInto(new Roster[1], 0)) : root;
    }

    @Nullable
    Roster without(Subscriber subscriber) {
        Roster root = remove(subscriber);
        while (root instanceof RosterTree tree && tree.parts.length == 1) {
            root = tree.parts[0];
        }
        return root;
    }

    /** The result may have one part too many, for its parent to split. */
    private RosterTree insert(Subscriber subscriber) {
        int place = placeOf(subscriber);
        if (ends == null) {
            return isAt(place, subscriber) ? this : new RosterTree(Copies.inserting(parts, place, subscriber));
        }
        int part = Math.min(place, parts.length - 1);
        RosterTree grown = tree(part).insert(subscriber);
        if (grown == parts[part]) {
            return this;
        }
        return new RosterTree(
                grown.parts.length > MAX_PARTS ? grown.splitInto(parts, part) : Copies.replacing(parts, part, grown));
    }

    private @Nullable RosterTree remove(Subscriber subscriber) {
        int part = placeOf(subscriber);
        if (ends == null ? !isAt(part, subscriber) : part == parts.length) {
            return this;
        }
        RosterTree shrunk = ends == null ? null : tree(part).remove(subscriber);
        if (shrunk == null) {
            return parts.length == 1 ? null : new RosterTree(Copies.removing(parts, part));
        }
        return shrunk == parts[part] ? this : new RosterTree(Copies.replacing(parts, part, shrunk));
    }

    /** Returns a copy of {@code siblings} with this tree's two halves in the place of one. */
    private Roster[] splitInto(Roster[] siblings, int place) {
        int half = parts.length / 2;
        Roster[] more = Copies.inserting(siblings, place, new RosterTree(Arrays.copyOf(parts, half)));
        more[place + 1] = new RosterTree(Arrays.copyOfRange(parts, half, parts.length));
        return more;
    }

    /** Returns the first part that does not end before {@code subscriber}. */
    private int placeOf(Subscriber subscriber) {
        int low = last.precedes(subscriber) ? parts.length : 0;
        for (int high = parts.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (parts[middle].last().precedes(subscriber)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean isAt(int place, Subscriber subscriber) {
        return place < parts.length && parts[place] == subscriber;
    }

    private int startOf(int part) {
        if (ends == null) {
            return part;
        }
        return part == 0 ? 0 : ends[part - 1];
    }

    private RosterTree tree(int part) {
        return (RosterTree) parts[part];
    }
}
