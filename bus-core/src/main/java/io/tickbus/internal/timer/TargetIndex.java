package io.tickbus.internal.timer;

import org.agrona.collections.Hashing;

/**
 * Finds timers by target: a hash table whose chains run through one array, so that adding and removing neither probe
 * nor branch. A chain may also hold timers of other targets.
 */
final class TargetIndex {
    /** The end of a chain. Its links are written like any other's, and never read. */
    static final int END = 0;

    /** The next and the previous node of each: first the timers by index, then as many heads of chains. */
    private final int[] links;

    private final int size;

    /** {@code size} is a power of two above every timer's index. */
    TargetIndex(int size) {
        this.size = size;
        links = new int[4 * size];
    }

    int first(long target) {
        return next(head(target));
    }

    int next(int index) {
        return links[2 * index];
    }

    /** Returns the timer before this one, which was added later, or {@link #END}. */
    int previous(int index) {
        int previous = links[2 * index + 1];
        return previous < size ? previous : END;
    }

    /** Tells whether a timer is on a chain, and at its end. */
    boolean isLast(int index) {
        return links[2 * index] == END && links[2 * index + 1] != END;
    }

    void add(int index, long target) {
        int head = head(target);
        int next = links[2 * head];
        links[2 * index] = next;
        links[2 * index + 1] = head;
        links[2 * head] = index;
        links[2 * next + 1] = index;
    }

    /** Does nothing to a timer that is on no chain. */
    void remove(int index) {
        int next = links[2 * index];
        int previous = links[2 * index + 1];
        links[2 * previous] = next;
        links[2 * next + 1] = previous;
        links[2 * index] = links[2 * index + 1] = END;
    }

    private int head(long target) {
        return size + Hashing.hash(target, size - 1);
    }
}
