package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.internal.deliver.Adapter;
import io.tickbus.internal.scope.Owners;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A base class for components that send and receive. A node hears nothing until it is attached, which its constructor
 * does not do, because a worker could then call a half-built object.
 */
public class BusNode implements AutoCloseable {
    private final Publisher publisher;
    private final Object lock = new Object();
    private final Owners owners = new Owners();
    private @Nullable Subscription subscription;
    private boolean closed;

    /** Makes a node that sends through {@code publisher}. */
    public BusNode(Publisher publisher) {
        this.publisher = Checks.given(publisher, "publisher");
    }

    /** Has {@link #onNotify} called with every message. A node attaches once; a second call throws. */
    public final void attach(Scope scope) {
        attach(() -> Checks.given(scope, "scope").subscribeAll(new Notifier()));
    }

    /** Has {@link #onNotify} called with the messages posted to one entity. A node attaches once. */
    public final void attach(Scope scope, long target) {
        attach(() -> Checks.given(scope, "scope").subscribeAll(target, new Notifier()));
    }

    private void attach(Supplier<Subscription> subscribe) {
        synchronized (lock) {
            if (closed || subscription != null) {
                throw new IllegalStateException("this " + Text.classOf(this) + " is already "
                        + (closed ? "closed" : "attached") + "; a node attaches once, so make a new one");
            }
            subscription = subscribe.get();
        }
    }

    /** Does nothing unless overridden. The game calls it, typically once a frame; the bus never does. */
    public void update() {}

    /** Ends the node's subscription, as {@link Subscription#close} does. An override must call this one. */
    @Override
    public void close() {
        synchronized (lock) {
            closed = true;
            if (subscription != null) {
                subscription.close();
                subscription = null;
            }
        }
        owners.release(this);
    }

    /** Static, so that it is no member of a subclass. */
    static Owners ownersOf(BusNode node) {
        return node.owners;
    }

    /** Likewise. */
    static boolean hasClosed(BusNode node) {
        synchronized (node.lock) {
            return node.closed;
        }
    }

    /** Posts a message with no target and no field set. */
    protected final void send(Topic<?> topic) {
        publisher.post(topic);
    }

    /** Starts a message, as {@link Publisher#begin} does. */
    @CheckReturnValue
    protected final <T> Draft<T> begin(Topic<T> topic) {
        return publisher.begin(topic);
    }

    /** Receives a message, as a {@link Handler} does. It ignores it unless overridden. */
    protected void onNotify(Message<?> message) {}

    private final class Notifier implements AnyHandler, Adapter {
        @Override
        public void onMessage(Message<?> message) {
            onNotify(message);
        }

        @Override
        public Object source() {
            return BusNode.this;
        }
    }
}
