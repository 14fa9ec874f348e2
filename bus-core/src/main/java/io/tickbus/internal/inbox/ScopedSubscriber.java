package io.tickbus.internal.inbox;

import io.tickbus.Handler;
import io.tickbus.Subscription;
import io.tickbus.internal.route.Delivery;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.route.Subscriber;
import org.jspecify.annotations.Nullable;

/** A subscription: a subscriber on its inbox's routes, and a link of its scope's list. */
public final class ScopedSubscriber extends Subscriber implements Subscription {
    final ScopeNode scope;

    // Guarded by the inbox's lock.
    @Nullable
    ScopedSubscriber older;

    @Nullable
    ScopedSubscriber newer;

    ScopedSubscriber(ScopeNode scope, Reach reach, int topicIndex, long target, long serial, Handler<Object> handler) {
        super(reach, topicIndex, target, serial, handler);
        this.scope = scope;
    }

    @Override
    public int priority() {
        return scope.priority;
    }

    @Override
    protected @Nullable String scopeName() {
        return scope.nearestName();
    }

    @Override
    protected Turn turnAt(Delivery delivery) {
        if (delivery.epoch < scope.epoch) {
            return Turn.MISSED;
        }
        if (!scope.holdsBack && scope.resumedAt < delivery.version()) {
            return Turn.CALL;
        }
        if (delivery.epoch == Delivery.NOW) {
            return scope.pausedBy == null ? Turn.CALL : Turn.MISSED;
        }
        return scope.core.kept.keep(this, delivery);
    }

    @Override
    public void close() {
        synchronized (scope.core) {
            end();
        }
    }

    @Override
    public String toString() {
        return (handler == null ? "a closed subscription in " : "a subscription in ") + scope;
    }

    /** The caller holds the inbox's lock. It may be repeated, and does so if an error cut it short. */
    void end() {
        if (handler == null) {
            return;
        }
        InboxCore core = scope.core;
        int topic = topicIndex();
        Ownership.releasePart(this);
        if (!core.closed) {
            core.routes.change(this, false);
        }
        // No call from here to the end of the unlinking.
        handler = null;
        core.subscriptions[topic]--;
        if (newer == null) {
            scope.newestSubscriber = older;
        } else {
            newer.older = older;
        }
        if (older != null) {
            older.newer = newer;
        }
        older = newer = null;
        core.kept.prune();
    }
}
