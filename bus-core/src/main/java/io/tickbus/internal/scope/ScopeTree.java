package io.tickbus.internal.scope;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.internal.deliver.CallLists;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.kept.Keeper;
import io.tickbus.internal.monitor.Failures;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.source.Source;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What all the scopes of an inbox or a worker share. It is also the inbox's lock, which guards the tree and every change
 * of the routes, and under which no user code runs.
 */
public abstract class ScopeTree {
    public final BusContext bus;
    public final Source source;
    public final Failures failures;
    public final CallLists lists;
    public final Routes routes;
    public final Delivery delivery;
    public final FromNow fromNow;
    public final Keeper keeper;

    /** The inbox or worker itself. Set before anyone else can find this. */
    @Nullable
    ScopeNode root;

    /** By topic index, the open subscriptions to its messages. Guarded by this. */
    int[] subscriptions = {};

    /** Whether a {@link NextMessage} may be waiting. Stored under this lock. */
    volatile boolean awaitsNext;

    /** Whether one of its scopes has ever owned a resource, or been owned. */
    volatile boolean owning;

    private volatile boolean closed;

    protected ScopeTree(BusContext bus, Source source, Failures failures, boolean worker) {
        this.bus = bus;
        this.source = source;
        this.failures = failures;
        lists = new CallLists(this, bus.accelerator());
        routes = lists.routes;
        delivery = new Delivery(lists, failures, worker);
        fromNow = new FromNow(this, routes, source);
        keeper = new Keeper(this, routes, source, delivery, bus.retained(), fromNow::epoch, this::reviewCatchUp);
    }

    /** Is shown the values that a subscription would catch up on, and returns those that it is to get. */
    protected abstract List<Message<?>> reviewCatchUp(String topic, List<Message<?>> values);

    /**
     * Waits until no other thread runs a handler that was found on the routes before {@code version}. The caller stored
     * that version with a full fence, so a drain that it does not see here sees the version.
     */
    protected abstract boolean awaitHandlersBefore(long version, long timeoutNanos);

    /** Leaves the resources of a closed scope for the thread that runs a handler to close when it is done. */
    protected abstract void closeLater(ScopeNode scope);

    /** Tells whether the bus has closed, and this inbox has delivered all that it can without a resume. */
    protected abstract boolean hasRunDry();

    /** Follows the closing of the inbox, with no lock held. */
    protected abstract void afterClose();

    /** Stops all delivery. The caller holds the lock. Each step may be repeated. */
    protected void close() {
        closed = true;
        routes.clear(); // before the slots are let go of; see BatchHandler
        source.detach();
        keeper.repayment.close();
    }

    /** Tells whether a close can ever have to wait for one of its handlers, and so call {@link #closeLater}. */
    public final boolean takesPartInOwning() {
        return owning;
    }

    public final boolean isClosed() {
        return closed;
    }

    /** The caller holds the lock. */
    final void reserveCount(int topicIndex) {
        if (topicIndex >= subscriptions.length) {
            subscriptions = Arrays.copyOf(subscriptions, 2 * topicIndex + 1);
        }
    }

    public final synchronized boolean hasSubscribers(int topicIndex) {
        return topicIndex < subscriptions.length && subscriptions[topicIndex] > 0;
    }

    /** Cancels the futures of {@link Scope#next} if no message can come any more. No lock may be held. */
    public final void cancelNextIfDry() {
        if (awaitsNext && hasRunDry()) {
            NextMessage.cancelHopeless(this);
        }
    }

    /** Returns what to call for a handler: the handler itself, or an adapter of it. */
    protected Handler<Object> wrap(Handler<Object> handler) {
        return handler;
    }
}
