package io.tickbus.internal.scope;

import io.tickbus.AnyHandler;
import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Topic;
import io.tickbus.ValueHandler;
import io.tickbus.internal.kept.Pausable;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.schema.Schemas;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A scope, as a node of its inbox's tree, which the inbox's lock guards. Children and subscriptions are linked to
 * their siblings, so that one comes and goes in constant time, by stores alone.
 */
public non-sealed class ScopeNode extends Pausable implements Scope {
    final ScopeTree tree;
    final @Nullable ScopeNode parent;
    final int priority;
    final FromNow.Start start;
    /** Orders it among its siblings and its parent's resources. */
    final long serial;

    @Nullable
    ScopedSubscriber newestSubscriber;

    @Nullable
    ScopeNode newestChild;

    /** Stored under the lock of the bus's {@link Ownership}. */
    volatile Ownership.@Nullable Owned newestOwned;

    boolean enabled = true;
    boolean paused;
    /** An error cut a change of those two short, on its way down the tree. */
    boolean unsettled;

    boolean closed;
    /** A thread is closing its resources. */
    volatile boolean closing;
    /** The scope whose closing has ended this one's subscriptions. */
    @Nullable
    ScopeNode endedBy;

    private final @Nullable String name;
    private @Nullable ScopeNode older;
    private @Nullable ScopeNode newer;

    /** Makes the root of a tree, which is the inbox or worker itself. */
    protected ScopeNode(ScopeTree tree) {
        this(tree, null, null, 0, FromNow.Start.ALWAYS);
        tree.root = this;
    }

    private ScopeNode(
            ScopeTree tree, @Nullable ScopeNode parent, @Nullable String name, int priority, FromNow.Start start) {
        super(parent);
        this.tree = tree;
        this.parent = parent;
        this.name = name;
        this.priority = priority;
        this.start = start;
        serial = tree.routes.version();
    }

    public final ScopeTree tree() {
        return tree;
    }

    @Override
    protected final long firstEpoch() {
        return start.epoch();
    }

    @Override
    protected final long hearsAfter() {
        return start.after();
    }

    final void setListening(boolean value) {
        listening = value;
    }

    /** Tells whether its {@link #close} does more than {@link Closing} would, so that an owner must call that. */
    protected boolean hasOwnClose() {
        return false;
    }

    @Override
    public <T> Subscription subscribe(Topic<T> topic, Handler<T> handler) {
        return add(Reach.TOPIC, indexOf(topic), 0, Adapters.of(handler), false);
    }

    @Override
    public <T> Subscription subscribe(Topic<T> topic, long target, Handler<T> handler) {
        return add(Reach.ENTITY, indexOf(topic), target, Adapters.of(handler), false);
    }

    @Override
    public <T> Subscription on(Class<T> type, ValueHandler<? super T> handler) {
        return FamilySubscription.on(this, type, Reach.TOPIC, 0, handler);
    }

    @Override
    public <T> Subscription on(Class<T> type, long target, ValueHandler<? super T> handler) {
        return FamilySubscription.on(this, type, Reach.ENTITY, target, handler);
    }

    @Override
    public <T> Subscription subscribeRetained(Topic<T> topic, Handler<T> handler) {
        return add(Reach.TOPIC, indexOf(topic), 0, Adapters.of(handler), true);
    }

    @Override
    public <T> Subscription subscribeRetained(Topic<T> topic, long target, Handler<T> handler) {
        return add(Reach.ENTITY, indexOf(topic), target, Adapters.of(handler), true);
    }

    @Override
    public <T> Subscription subscribeForgets(Topic<T> topic, Handler<T> handler) {
        return add(Reach.FORGETS, indexOf(topic), 0, Adapters.of(handler), false);
    }

    @Override
    public Subscription subscribeAll(AnyHandler handler) {
        return add(Reach.TOPIC, Reach.ANY_TOPIC, 0, Adapters.ofAny(handler), false);
    }

    @Override
    public Subscription subscribeAll(long target, AnyHandler handler) {
        return add(Reach.ENTITY, Reach.ANY_TOPIC, target, Adapters.ofAny(handler), false);
    }

    @Override
    public Subscription subscribeUnheard(AnyHandler handler) {
        return add(Reach.UNHEARD, Reach.ANY_TOPIC, 0, Adapters.ofAny(handler), false);
    }

    @Override
    public Subscription afterDrain(Runnable action) {
        return add(Reach.AFTER_DRAIN, Reach.ANY_TOPIC, 0, Adapters.ofAction(action), false);
    }

    @Override
    public <T> CompletableFuture<Message<T>> next(Topic<T> topic) {
        return NextMessage.await(this, handler -> subscribe(topic, handler));
    }

    @Override
    public <T> CompletableFuture<Message<T>> next(Topic<T> topic, long target) {
        return NextMessage.await(this, handler -> subscribe(topic, target, handler));
    }

    final int indexOf(Topic<?> topic) {
        int index = Schemas.of(topic).index();
        if (!tree.source.takes(index)) {
            throw new IllegalArgumentException(tree + " does not take topic " + Text.quote(topic.name())
                    + "; add it to the inbox's only(...), or subscribe on another inbox");
        }
        return index;
    }

    final Subscription add(Reach reach, int topic, long target, Handler<Object> handler, boolean retained) {
        synchronized (tree) {
            checkOpen();
            int counted = ScopedSubscriber.countedAs(reach, topic);
            tree.reserveCount(counted);
            ScopedSubscriber subscriber =
                    new ScopedSubscriber(this, reach, topic, target, tree.routes.version(), handler);
            try {
                tree.keeper.changes.subscribed(subscriber, retained);
                if (listening) {
                    tree.routes.change(subscriber, true);
                } else {
                    tree.routes.touch();
                }
            } catch (Throwable failure) {
                subscriber.handler = null;
                throw failure;
            }
            tree.subscriptions[counted]++;
            subscriber.older = newestSubscriber;
            if (newestSubscriber != null) {
                newestSubscriber.newer = subscriber;
            }
            newestSubscriber = subscriber;
            return subscriber;
        }
    }

    @Override
    public Scope newScope() {
        return newChild(null, priority, false);
    }

    @Override
    public Scope newScope(int priority) {
        return newChild(null, priority, false);
    }

    @Override
    public Scope newScope(String name) {
        return newScope(name, priority);
    }

    @Override
    public Scope newScope(String name, int priority) {
        return newChild(Checks.name(name, "scope name"), priority, false);
    }

    @Override
    public Scope newScopeFromNow() {
        return newChild(null, priority, true);
    }

    private Scope newChild(@Nullable String childName, int childPriority, boolean fromNow) {
        synchronized (tree) {
            checkOpen();
            FromNow.Start childStart = fromNow ? tree.fromNow.open() : start;
            tree.routes.touch();
            ScopeNode child = new ScopeNode(tree, this, childName, childPriority, childStart);
            tree.routes.touch();
            child.older = newestChild;
            if (newestChild != null) {
                newestChild.newer = child;
            }
            newestChild = child;
            return child;
        }
    }

    @Override
    public void setEnabled(boolean enabled) {
        synchronized (tree) {
            Switching.change(this, enabled, paused);
        }
    }

    @Override
    public void pause() {
        synchronized (tree) {
            Switching.change(this, enabled, true);
        }
    }

    @Override
    public void resume() {
        synchronized (tree) {
            Switching.change(this, enabled, false);
        }
    }

    @Override
    public <C extends AutoCloseable> C own(C resource) {
        Checks.given(resource, "resource");
        if (!Ownership.needsNoWait(resource)) {
            tree.owning = true;
            if (resource instanceof ScopeNode owned) {
                owned.tree.owning = true;
            }
        }
        Ownership ownership = tree.bus.ownership();
        try {
            Owners owners = ownersOf(resource);
            if (owners != null) {
                owners.add(ownership);
            }
            synchronized (tree) {
                checkOpen();
                Ownership.Owned owned = new Ownership.Owned(this, resource, tree.routes.version());
                tree.routes.touch();
                ownership.add(owned);
            }
        } catch (IllegalStateException closedScope) {
            Closing.refuse(resource, closedScope);
        }
        if (hasClosed(resource)) {
            disown(resource); // its close came too early to find this owner
        }
        return resource;
    }

    private @Nullable Owners ownersOf(AutoCloseable resource) {
        Object part = resource instanceof ScopedSubscriber subscriber
                ? subscriber.scope
                : resource instanceof FamilySubscription family ? family.scope : resource;
        return part instanceof ScopeNode scope
                ? scope.tree.bus.ownership().owners
                : tree.bus.ownership().kinds.ownersOf(resource);
    }

    private boolean hasClosed(AutoCloseable resource) {
        if (resource instanceof ScopeNode scope) {
            synchronized (scope.tree) {
                return scope.closed && scope.newestChild == null && scope.newestOwned == null;
            }
        }
        if (resource instanceof ScopedSubscriber subscriber) {
            synchronized (subscriber.scope.tree) {
                return subscriber.handler == null;
            }
        }
        if (resource instanceof FamilySubscription family) {
            return !family.isOpen();
        }
        return tree.bus.ownership().kinds.hasClosed(resource);
    }

    @Override
    public void disown(AutoCloseable resource) {
        tree.bus.ownership().release(Checks.given(resource, "resource"), this);
    }

    @Override
    public void close() {
        Closing.close(this, null, tree.bus.closeNanos());
    }

    /** Ends this scope's own subscriptions. The caller holds the lock. */
    final void end() {
        closed = true;
        if (parent != null && parent.start.epoch() != start.epoch()) {
            tree.fromNow.closed(start);
        }
        while (newestSubscriber != null) {
            newestSubscriber.end();
        }
    }

    /** The caller holds the lock. It may be repeated. */
    final void leaveParent() {
        if (newer != null) {
            newer.older = older;
        } else if (parent != null && parent.newestChild == this) {
            parent.newestChild = older;
        }
        if (older != null) {
            older.newer = newer;
        }
        older = newer = null;
    }

    /** Returns the scope after this one, parents first, in the tree under {@code root}. The caller holds the lock. */
    final @Nullable ScopeNode nextWithin(ScopeNode root) {
        if (newestChild != null) {
            return newestChild;
        }
        ScopeNode scope = this;
        while (scope != root && scope.older == null && scope.parent != null) {
            scope = scope.parent;
        }
        return scope == root ? null : scope.older;
    }

    private void checkOpen() {
        if (closed || tree.isClosed()) {
            throw new IllegalStateException(this + " is closed; use one that is open");
        }
    }

    /** Returns its name, or that of the nearest scope above it that has one. */
    final @Nullable String nearestName() {
        ScopeNode scope = this;
        while (scope.name == null && scope.parent != null) {
            scope = scope.parent;
        }
        return scope.name;
    }

    @Override
    public String toString() {
        if (parent == null) {
            return tree.toString();
        }
        String nearest = nearestName();
        if (nearest == null) {
            return "a scope of " + tree;
        }
        return (name == null ? "a scope in scope " : "scope ") + Text.quote(nearest) + " of " + tree;
    }
}
