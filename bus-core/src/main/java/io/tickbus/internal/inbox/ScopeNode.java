package io.tickbus.internal.inbox;

import io.tickbus.AnyHandler;
import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Topic;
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
public sealed class ScopeNode implements Scope permits LoopInbox, ThreadWorker {
    final InboxCore core;
    final @Nullable ScopeNode parent;
    final int priority;
    /** It hears no message of an earlier one. See {@link Epochs}. */
    final long epoch;
    /** Orders it among its siblings and its parent's resources. */
    final long serial;

    private final @Nullable String name;

    @Nullable
    ScopedSubscriber newestSubscriber;

    @Nullable
    ScopeNode newestChild;

    /** Stored under the lock of {@link Ownership}. */
    volatile Ownership.@Nullable Owned newestOwned;

    private @Nullable ScopeNode older;
    private @Nullable ScopeNode newer;
    private @Nullable KeptQueue kept;

    private boolean enabled = true;
    private boolean paused;
    /** An error cut a change of those two short, on its way down the tree. */
    private boolean unsettled;

    private boolean closed;
    /** A thread is closing its resources. */
    volatile boolean closing;

    /** Whether this scope and all above it are enabled. */
    volatile boolean listening;
    /** The outermost paused scope, this one or one above it. */
    volatile @Nullable ScopeNode pausedBy;
    /** Whether it is paused or has older messages waiting, so that a new one must be kept. */
    volatile boolean holdsBack;
    /** The routes' version when its last pause ended. A message begun by then must not pass those kept by others. */
    volatile long resumedAt = -1;
    /** The scope whose closing has ended this one's subscriptions. */
    @Nullable
    ScopeNode endedBy;

    ScopeNode(InboxCore core, @Nullable ScopeNode parent, @Nullable String name, int priority, long epoch) {
        this.core = core;
        this.parent = parent;
        this.name = name;
        this.priority = priority;
        this.epoch = epoch;
        serial = core.routes.version();
        listening = parent == null || parent.listening;
        pausedBy = parent == null ? null : parent.pausedBy;
        holdsBack = pausedBy != null;
    }

    public static InboxCore coreOf(Scope scope) {
        return ((ScopeNode) scope).core;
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
    public <T> Subscription subscribeRetained(Topic<T> topic, Handler<T> handler) {
        return add(Reach.TOPIC, indexOf(topic), 0, Adapters.of(handler), true);
    }

    @Override
    public <T> Subscription subscribeRetained(Topic<T> topic, long target, Handler<T> handler) {
        return add(Reach.ENTITY, indexOf(topic), target, Adapters.of(handler), true);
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

    private int indexOf(Topic<?> topic) {
        int index = Schemas.of(topic).index();
        if (!core.intake.takes(index)) {
            throw new IllegalArgumentException(core + " does not take topic " + Text.quote(topic.name())
                    + "; add it to the inbox's only(...), or subscribe on another inbox");
        }
        return index;
    }

    private Subscription add(Reach reach, int topic, long target, Handler<Object> handler, boolean retained) {
        synchronized (core) {
            checkOpen();
            core.reserveCount(topic);
            ScopedSubscriber subscriber =
                    new ScopedSubscriber(this, reach, topic, target, core.routes.version(), handler);
            try {
                if (retained) {
                    core.kept.catchUp(subscriber);
                }
                if (listening) {
                    core.routes.change(subscriber, true);
                } else {
                    core.routes.touch();
                }
            } catch (Throwable failure) {
                subscriber.handler = null;
                throw failure;
            }
            core.subscriptions[topic]++;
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
        return newChild(Checks.name(name, "scope name"), priority, false);
    }

    @Override
    public Scope newScopeFromNow() {
        return newChild(null, priority, true);
    }

    private Scope newChild(@Nullable String childName, int childPriority, boolean fromNow) {
        synchronized (core) {
            checkOpen();
            long start = fromNow ? core.epochs.begin(core.bus.chain().claimed(), core.intake.positionOnBus()) : epoch;
            ScopeNode child = new ScopeNode(core, this, childName, childPriority, start);
            core.routes.touch();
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
        synchronized (core) {
            change(enabled, paused);
        }
    }

    @Override
    public void pause() {
        synchronized (core) {
            change(enabled, true);
        }
    }

    @Override
    public void resume() {
        synchronized (core) {
            change(enabled, false);
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    private void change(boolean nowEnabled, boolean nowPaused) {
        if (closed || (enabled == nowEnabled && paused == nowPaused && !unsettled)) {
            return;
        }
        // The inbox counts as paused first and last, so that no drain skips the question while the answer changes.
        core.pausedScopes += paused || unsettled ? 0 : 1;
        boolean reroutes = unsettled || enabled != nowEnabled;
        unsettled = true;
        enabled = nowEnabled;
        paused = nowPaused;
        core.routes.touch();
        for (ScopeNode scope = this; scope != null; scope = scope.nextWithin(this)) {
            scope.inherit(reroutes);
        }
        unsettled = false;
        core.pausedScopes -= paused ? 0 : 1;
        core.routes.touch();
    }

    private void inherit(boolean reroutes) {
        ScopeNode above = parent == null ? null : parent.pausedBy;
        ScopeNode holder = above == null && paused ? this : above;
        if (holder == null && kept != null) {
            core.kept.release(kept);
        }
        if (holder == null && pausedBy != null) {
            resumedAt = core.routes.version();
        }
        pausedBy = holder;
        holdsBack = holder != null || (kept != null && kept.first != null);
        listening = enabled && (parent == null || parent.listening);
        for (ScopedSubscriber each = newestSubscriber; reroutes && each != null; each = each.older) {
            core.routes.change(each, listening);
        }
    }

    KeptQueue keptQueue() {
        if (kept == null) {
            kept = new KeptQueue(this);
        }
        return kept;
    }

    @Override
    public <C extends AutoCloseable> C own(C resource) {
        Checks.given(resource, "resource");
        try {
            synchronized (core) {
                checkOpen();
                Ownership.Owned owned = new Ownership.Owned(this, resource, core.routes.version());
                core.routes.touch();
                Ownership.add(owned);
            }
        } catch (IllegalStateException closedScope) {
            Closing.refuse(resource, closedScope);
        }
        if (hasClosed(resource)) {
            disown(resource); // its close came too early to find this owner
        }
        return resource;
    }

    private boolean hasClosed(AutoCloseable resource) {
        if (resource instanceof ScopeNode scope) {
            synchronized (scope.core) {
                return scope.closed && scope.newestChild == null && scope.newestOwned == null;
            }
        }
        if (resource instanceof ScopedSubscriber subscriber) {
            synchronized (subscriber.scope.core) {
                return subscriber.handler == null;
            }
        }
        return core.bus.hasClosed().test(resource);
    }

    @Override
    public void disown(AutoCloseable resource) {
        Ownership.release(Checks.given(resource, "resource"), this);
    }

    @Override
    public void close() {
        Closing.close(this, null, core.bus.closeNanos());
    }

    /** Ends this scope's own subscriptions, and drops what it kept. The caller holds the lock. */
    final void end() {
        closed = true;
        while (newestSubscriber != null) {
            newestSubscriber.end();
        }
        if (kept != null) {
            KeptMessages.drop(kept);
        }
    }

    /** Follows the {@link #end} of all its children too, whom a delivery would otherwise no longer find paused. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    final void endPause() {
        if (paused || unsettled) {
            paused = unsettled = false;
            core.pausedScopes--;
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
        if (closed || core.closed) {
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
            return core.toString();
        }
        String nearest = nearestName();
        if (nearest == null) {
            return "a scope of " + core;
        }
        return (name == null ? "a scope in scope " : "scope ") + Text.quote(nearest) + " of " + core;
    }
}
