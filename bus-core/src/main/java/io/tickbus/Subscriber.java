package io.tickbus;

import org.jspecify.annotations.Nullable;

/** A subscription: a member of its scope and, once its inbox has seen it, a link of one {@link Route}. */
final class Subscriber extends Member implements Subscription {
    /** Which route it belongs on. */
    enum Kind {
        TOPIC,
        TARGET,
        EVERYTHING,
        AFTER_DRAIN
    }

    private static final int ANY_TOPIC = 0;

    final Kind kind;
    /** The topic's ID or the target, as the kind says. */
    final long key;

    final ScopeNode scope;
    private final int topic;
    private final long serial;

    /** The handler while it is open and enabled. Stored under the inbox's lock, and read before each call. */
    volatile @Nullable Handler<?> active;

    /** The handler while it is open. Stored under the inbox's lock; a stale read is harmless, as `active` decides. */
    private @Nullable Handler<?> handler;

    /** The route whose fused handle holds the handler too. */
    @Nullable
    TopicRoute fusedInto;

    // Only the draining thread touches these. The first of a route has its last as `previous`.
    @Nullable
    Subscriber next;

    Subscriber previous = this;
    boolean unsorted;

    Subscriber(ScopeNode scope, long serial, Kind kind, long key, @Nullable Topic<?> topic, Handler<?> handler) {
        this.scope = scope;
        this.serial = serial;
        this.kind = kind;
        this.key = key;
        this.topic = topic == null ? ANY_TOPIC : topic.index();
        this.handler = handler;
    }

    @Override
    public void close() {
        scope.unsubscribe(this);
    }

    boolean wants(int topicIndex) {
        return topic == topicIndex || topic == ANY_TOPIC;
    }

    @Nullable
    Handler<?> handler() {
        return handler;
    }

    boolean isOpen() {
        return handler != null;
    }

    void setEnabled(boolean enabled) {
        active = enabled ? handler : null;
    }

    void end() {
        handler = null;
        active = null;
        TopicRoute route = fusedInto;
        if (route != null) {
            route.fused = null;
        }
    }

    /** Orders handlers as they run. */
    int compareTo(Subscriber other) {
        int byPriority = Integer.compare(other.scope.priority(), scope.priority());
        return byPriority != 0 ? byPriority : Long.compare(serial, other.serial);
    }
}
