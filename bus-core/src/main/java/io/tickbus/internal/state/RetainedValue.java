package io.tickbus.internal.state;

import io.tickbus.internal.ring.Payload;
import org.jspecify.annotations.Nullable;

/**
 * A retained message, with the stretch of sequences in which it is the value of its topic and target. An empty one stands
 * for a value that is forgotten, while those before it are still kept. Two are equal if their targets are.
 */
final class RetainedValue extends Payload {
    long from;
    /** The sequence that replaced or forgot it, if one has. */
    long until = Long.MAX_VALUE;

    // The values of the same target before and after it, as far as they are kept.
    @Nullable
    RetainedValue older;

    @Nullable
    RetainedValue newer;

    /** The next of its topic to be replaced, or the next spare. */
    @Nullable
    RetainedValue next;

    /** Gives it a target, and leaves it empty. */
    void aimAt(long id) {
        target = id;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RetainedValue that && target == that.target;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(target * 0x9E3779B97F4A7C15L);
    }
}
