package io.tickbus.internal.route;

import io.tickbus.Handler;
import org.jspecify.annotations.Nullable;

/** A subscription as its routes see it: a handler at an address, with its place in the calling order. */
public abstract non-sealed class Subscriber extends Roster {
    /** The version of the routes when it subscribed. It gets no message whose delivery had begun by then. */
    public final long serial;

    /** Null once closed. Stored under the inbox's lock, before a change of version that releases it. */
    public @Nullable Handler<Object> handler;

    protected Subscriber(Reach reach, int topicIndex, long target, long serial, Handler<Object> handler) {
        super(reach.addressOf(topicIndex), target);
        this.serial = serial;
        this.handler = handler;
    }

    public abstract int priority();

    /** Returns the name of its scope, or of the nearest above it that has one. */
    public @Nullable String scopeName() {
        return null;
    }

    public final Reach reach() {
        return Reach.of(address);
    }

    public final int topicIndex() {
        return Reach.topicOf(address);
    }

    public final long target() {
        return target;
    }

    /** Tells whether this is called before {@code other}. */
    public final boolean precedes(Subscriber other) {
        int mine = priority();
        int theirs = other.priority();
        return mine != theirs ? mine > theirs : serial < other.serial;
    }

    /** Returns the one of two that is called first, or null if there is neither. */
    public static @Nullable Subscriber earlier(@Nullable Subscriber one, @Nullable Subscriber other) {
        return one == null || (other != null && other.precedes(one)) ? other : one;
    }

    /** Tells whether it asked for a topic or a target, and not just for whatever comes. */
    public final boolean isParticular() {
        return topicIndex() != Reach.ANY_TOPIC || reach() == Reach.ENTITY;
    }

    @Override
    final int size() {
        return 1;
    }

    @Override
    final Subscriber last() {
        return this;
    }
}
