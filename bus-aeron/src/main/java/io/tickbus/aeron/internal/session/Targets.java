package io.tickbus.aeron.internal.session;

import io.tickbus.Message;
import org.agrona.collections.LongHashSet;

/** A set of one topic's retained values, by their targets. It allocates only to grow. */
final class Targets {
    private final LongHashSet targeted = new LongHashSet();
    private boolean untargeted;

    /** Tells whether the value is new to the set. */
    boolean add(Message<?> value) {
        if (value.hasTarget()) {
            return targeted.add(value.target());
        }
        boolean isNew = !untargeted;
        untargeted = true;
        return isNew;
    }

    /** Removes the one value that this replaces. */
    void remove(Message<?> value) {
        if (value.hasTarget()) {
            targeted.remove(value.target());
        } else {
            untargeted = false;
        }
    }

    /** Removes what a forget drops, and tells whether that was anything. */
    boolean forget(Message<?> forget) {
        if (forget.hasTarget()) {
            return targeted.remove(forget.target());
        }
        boolean any = !isEmpty();
        targeted.clear();
        untargeted = false;
        return any;
    }

    boolean isEmpty() {
        return !untargeted && targeted.isEmpty();
    }
}
