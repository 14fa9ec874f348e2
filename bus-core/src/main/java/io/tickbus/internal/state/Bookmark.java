package io.tickbus.internal.state;

import org.jspecify.annotations.Nullable;

/**
 * A place in the bus's order as of which somebody may still ask for retained values, although the tail may be past it.
 * It also holds the topics whose replaced values wait for it to move, which only the holder of the tail touches.
 */
public abstract class Bookmark {
    /** Stands among a bookmark's topics for all of them. */
    public static final int ANY_TOPIC = RetainedKeys.ANY_TOPIC;

    final int[] topics;
    volatile boolean removed;

    /** Any thread may read it. */
    volatile @Nullable RetainedTopic firstWaiting;

    @Nullable
    RetainedTopic lastWaiting;

    /** Whether it is on the list of those that topics wait for, and the next one there. */
    boolean listed;

    @Nullable
    Bookmark nextListed;

    protected Bookmark(int[] topics) {
        this.topics = topics;
    }

    /** Returns the earliest sequence that may be asked about. The holder of the tail calls this. */
    protected abstract long sequence();

    final long floor() {
        return removed ? Long.MAX_VALUE : sequence();
    }
}
