package io.tickbus.internal.scope;

import io.tickbus.Handler;
import io.tickbus.Subscription;
import io.tickbus.internal.kept.Pausable;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.route.Subscriber;
import org.jspecify.annotations.Nullable;

/** A subscription: a subscriber on its inbox's routes, and a link of its scope's list. */
public final class ScopedSubscriber extends Subscriber implements Subscription, Pausable.Member {
    final ScopeNode scope;

    // Guarded by the inbox's lock.
    @Nullable
    ScopedSubscriber older;

    @Nullable
    ScopedSubscriber newer;

    ScopedSubscriber(ScopeNode scope, Reach reach, int topicIndex, long target, long serial, Handler<Object> handler) {
        super(reach, topicIndex, target, serial, scope.tree.wrap(handler));
        this.scope = scope;
    }

    @Override
    public int priority() {
        return scope.priority;
    }

    @Override
    public @Nullable String scopeName() {
        return scope.nearestName();
    }

    @Override
    public Pausable scope() {
        return scope;
    }

    /** Returns the topic that such a subscriber counts for in {@link ScopeTree#hasSubscribers}, which nobody asks of any. */
    static int countedAs(Reach reach, int topicIndex) {
        return reach == Reach.FORGETS ? Reach.ANY_TOPIC : topicIndex;
    }

    @Override
    public void close() {
        synchronized (scope.tree) {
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
        ScopeTree tree = scope.tree;
        int counted = countedAs(reach(), topicIndex());
        FamilySubscription.shutGateOf(handler);
        tree.bus.ownership().owners.releasePart(this);
        if (!tree.isClosed()) {
            tree.routes.change(this, false);
        }
        tree.keeper.changes.closed(this);
        // No call from here to the end of the unlinking.
        handler = null;
        tree.subscriptions[counted]--;
        if (newer == null) {
            scope.newestSubscriber = older;
        } else {
            newer.older = older;
        }
        if (older != null) {
            older.newer = newer;
        }
        older = newer = null;
    }
}
