package io.tickbus;

import io.tickbus.Subscriber.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A scope, as a node of its inbox's tree. The whole tree is guarded by one lock, that of its {@link Receiver}, which
 * delivery never takes and under which no user code runs.
 */
sealed class ScopeNode extends Member implements Scope permits LoopInbox, ThreadWorker {
    final Receiver receiver;

    private final @Nullable ScopeNode parent;
    private final int priority;
    private @Nullable Member newest;
    private boolean enabled = true;
    /** Whether this scope and all above it are enabled. */
    private boolean listening = true;

    private boolean closed;

    static final class Owned extends Member {
        private final AutoCloseable resource;

        private Owned(AutoCloseable resource) {
            this.resource = resource;
        }
    }

    ScopeNode(Receiver receiver, @Nullable ScopeNode parent, int priority) {
        this.receiver = receiver;
        this.parent = parent;
        this.priority = priority;
    }

    @Override
    public <T> Subscription subscribe(Topic<T> topic, Handler<T> handler) {
        return add(Kind.TOPIC, Checks.given(topic, "topic").id(), topic, handler);
    }

    @Override
    public <T> Subscription subscribe(Topic<T> topic, long target, Handler<T> handler) {
        return add(Kind.TARGET, target, Checks.given(topic, "topic"), handler);
    }

    @Override
    public Subscription subscribeAll(AnyHandler handler) {
        return add(Kind.EVERYTHING, 0, null, Checks.given(handler, "handler")::onMessage);
    }

    @Override
    public Subscription subscribeAll(long target, AnyHandler handler) {
        return add(Kind.TARGET, target, null, Checks.given(handler, "handler")::onMessage);
    }

    @Override
    public Subscription afterDrain(Runnable action) {
        Checks.given(action, "action");
        return add(Kind.AFTER_DRAIN, 0, null, none -> action.run());
    }

    private <T> Subscription add(Kind kind, long key, @Nullable Topic<T> topic, Handler<T> handler) {
        Checks.given(handler, "handler");
        synchronized (receiver) {
            Subscriber subscriber = adopt(new Subscriber(this, receiver.nextSerial(), kind, key, topic, handler));
            subscriber.setEnabled(listening);
            receiver.changed(subscriber, true);
            return subscriber;
        }
    }

    void unsubscribe(Subscriber subscriber) {
        synchronized (receiver) {
            if (subscriber.isOpen()) {
                disown(subscriber);
                end(subscriber);
            }
        }
    }

    @Override
    public Scope newScope() {
        return newScope(priority);
    }

    @Override
    public Scope newScope(int priority) {
        synchronized (receiver) {
            ScopeNode child = adopt(new ScopeNode(receiver, this, priority));
            child.listening = listening;
            return child;
        }
    }

    @Override
    public void setEnabled(boolean enabled) {
        synchronized (receiver) {
            if (this.enabled != enabled) {
                this.enabled = enabled;
                walk(member -> {
                    if (member instanceof ScopeNode scope) {
                        scope.listening = scope.enabled && (scope.parent == null || scope.parent.listening);
                    } else if (member instanceof Subscriber subscriber) {
                        subscriber.setEnabled(subscriber.scope.listening);
                    }
                });
            }
        }
    }

    @Override
    public <C extends AutoCloseable> C own(C resource) {
        Checks.given(resource, "resource");
        try {
            synchronized (receiver) {
                adopt(new Owned(resource));
                return resource;
            }
        } catch (IllegalStateException closedScope) {
            Resources.closeAll(List.of(resource), closedScope);
            throw closedScope;
        }
    }

    @Override
    public void close() {
        Resources.closeAll(dissolve(), null);
    }

    /** Closes this scope and all below it, and returns what they owned for the caller to close, without the lock. */
    final List<AutoCloseable> dissolve() {
        List<AutoCloseable> resources = new ArrayList<>();
        synchronized (receiver) {
            if (parent != null && !closed) {
                parent.disown(this);
            }
            walk(member -> {
                member.older = null;
                member.newer = null;
                if (member instanceof ScopeNode scope) {
                    scope.closed = true;
                    scope.newest = null;
                } else if (member instanceof Subscriber subscriber) {
                    end(subscriber);
                } else {
                    resources.add(((Owned) member).resource);
                }
            });
            if (parent == null) {
                receiver.close();
            }
        }
        return resources;
    }

    int priority() {
        return priority;
    }

    /** Visits this scope and all below it, parents first and newest first, however deep. The visitor may unlink. */
    private void walk(Consumer<Member> visitor) {
        Deque<Member> pending = new ArrayDeque<>();
        pending.push(this);
        while (!pending.isEmpty()) {
            Member member = pending.pop();
            if (member != this && member.older != null) {
                pending.push(member.older);
            }
            if (member instanceof ScopeNode scope && scope.newest != null) {
                pending.push(scope.newest);
            }
            visitor.accept(member);
        }
    }

    private void end(Subscriber subscriber) {
        subscriber.end();
        receiver.changed(subscriber, false);
    }

    private <M extends Member> M adopt(M member) {
        if (closed) {
            throw new IllegalStateException(
                    "this scope of inbox " + Text.quote(receiver.name()) + " is closed; use one that is open");
        }
        member.older = newest;
        if (newest != null) {
            newest.newer = member;
        }
        newest = member;
        return member;
    }

    private void disown(Member member) {
        if (member.newer == null) {
            newest = member.older;
        } else {
            member.newer.older = member.older;
        }
        if (member.older != null) {
            member.older.newer = member.newer;
        }
        member.older = null;
        member.newer = null;
    }
}
