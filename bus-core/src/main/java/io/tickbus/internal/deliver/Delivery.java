package io.tickbus.internal.deliver;

import io.tickbus.Handler;
import io.tickbus.internal.monitor.Failures;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.route.EntityTable;
import io.tickbus.internal.route.Roster;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import io.tickbus.internal.schema.Envelope;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One message on its way to the handlers. An inbox reuses one for its drains, and one for each level of dispatch.
 *
 * <p>It goes down a call list, or to an entity's only handler, if the plan allows that. As soon as a handler has thrown
 * or the routes have changed, it is handed over to the {@link RosterMerge}, after the last subscriber called.
 */
public final class Delivery {
    /** Where a message comes from. */
    public enum Cause {
        /** It is the next of the inbox's source. */
        TAKEN,
        /** It stands in for such a message, as an input of a replay does. */
        INJECTED,
        /** It was owed to some handlers, and only they get it. */
        OWED,
        DISPATCHED,
        /** There is no message; the subscribers are the afterDrain actions. */
        END_OF_DRAIN
    }

    static {
        // It may first be needed when a message is taken and the heap is used up, so that no class can load.
        Objects.requireNonNull(Turn.Verdict.CALL);
    }

    public final Envelope<Object> message = Envelope.reusable();
    public final Plan plan;
    public final Routes routes;

    /** Whoever changes it from what it was made with changes it back, by a store in a {@code finally}. */
    public Cause cause;

    /** Tells one message from the next, for the turns. */
    public long number;

    /** What tracing notes at a message's beginning for its end, where a dispatch in between cannot overwrite it. */
    public long mark;

    /** Whether a handler has been called since this was last reset. */
    public boolean heard;

    /** Whether this message, on the careful way, has been heard by more than those who take everything. */
    public boolean wanted;

    final CallLists lists;
    final Failures failures;
    /** The version of the routes when the delivery began. */
    long version;

    private final RosterMerge merge;
    private final boolean clearsInterrupts;

    /** Makes the delivery of an inbox's drains. A worker's thread is the bus's own, so it {@code clearsInterrupts}. */
    public Delivery(CallLists lists, Failures failures, boolean clearsInterrupts) {
        this(lists, new Plan(lists.routes), failures, clearsInterrupts, Cause.TAKEN);
    }

    private Delivery(CallLists lists, Plan plan, Failures failures, boolean clearsInterrupts, Cause cause) {
        this.lists = lists;
        this.plan = plan;
        this.failures = failures;
        this.clearsInterrupts = clearsInterrupts;
        this.cause = cause;
        routes = lists.routes;
        merge = new RosterMerge(this);
    }

    Delivery newForDispatch() {
        return new Delivery(lists, plan, failures, clearsInterrupts, Cause.DISPATCHED);
    }

    /** Tells whether this is the inbox's next message in the bus's order, as opposed to one that is owed or dispatched. */
    public boolean isInOrder() {
        return cause == Cause.TAKEN || cause == Cause.INJECTED;
    }

    /** Returns the version of the routes when the delivery began. */
    public long version() {
        return version;
    }

    /** Delivers any message, by a plan and a list that were looked up since the {@link #version} was noted. */
    void deliver(CallList list) {
        int shown = plan.shown;
        Turn sole = plan.sole;
        if (plan.way == Plan.Way.CAREFUL || message.has(plan.choosy == 0 ? Header.FORGET : Header.STATE)) {
            deliverCarefully(shown, plan.asked);
        } else if (shown == 0) {
            deliverByList(list);
        } else if (sole != null) {
            number++;
            sole.begin(this);
            deliverByList(list);
            sole.end(this);
        } else {
            number++;
            plan.begin(shown, this);
            deliverByList(list);
            plan.end(shown, this);
        }
    }

    private void deliverByList(CallList found) {
        CallList list = found == CallList.UNLISTED ? lists.relistIfWorthIt(message.header) : found;
        int listed = list.shape & ~CallList.ENTITIES;
        Roster entity = null;
        if (message.isTargeted()) {
            if (routes.ofTarget(message) != null) {
                listed = CallList.CROWDED;
            } else if (list.hasEntities) {
                entity = EntityTable.find(routes.entities.entries(), message.topicIndex(), message.targetId());
            }
        }
        // Before the check, since a turn that loses its concern steps the version first.
        boolean concerned = entity instanceof Subscriber only ? plan.concerns(only) : plan.concerns(list);
        if (concerned || !isCurrent()) {
            handOver(null);
        } else if (entity == null && listed == CallList.LISTED) {
            list.caller.call(list, this, message);
        } else if (listed == CallList.NOBODY && entity instanceof Subscriber only) {
            callOnly(only);
        } else if (entity != null || listed != CallList.NOBODY) {
            handOver(null);
        }
    }

    /** Delivers the message the careful way, and consults every turn whatever it wants. */
    public void deliverCarefully(long version) {
        this.version = version;
        deliverCarefully(plan.all(), plan.all());
    }

    private void deliverCarefully(int shown, int asked) {
        number++;
        wanted = false;
        plan.begin(shown, this);
        merge.callAfter(null, asked);
        plan.end(shown, this);
    }

    /** Has the careful way call everyone, or those who come after an entity's only subscriber, and returns false. */
    boolean handOver(@Nullable Subscriber only) {
        return handOver(only, only != null);
    }

    private boolean handOver(CallList list, int step) {
        boolean heardAsWanted = false;
        for (int i = 0; i <= step; i++) {
            heardAsWanted |= list.subscribers[i].isParticular();
        }
        return handOver(list.subscribers[step], heardAsWanted);
    }

    private boolean handOver(@Nullable Subscriber previous, boolean heardAsWanted) {
        number++;
        wanted = heardAsWanted;
        merge.callAfter(previous, 0);
        return false;
    }

    /** Shows the turns a message whose handlers the caller will {@link #call}, and returns what {@link #end} needs. */
    public int begin() {
        version = routes.version();
        plan.update(version);
        int shown = plan.shown;
        number++;
        plan.begin(shown, this);
        return shown;
    }

    /** Shows the message to the only turn, and tells whether its call list holds. If not, the handlers have had it. */
    public boolean beginWatched(Turn onlooker) {
        number++;
        onlooker.begin(this);
        return isCurrent() || handOver(null);
    }

    public void end(int shown) {
        plan.end(shown, this);
    }

    /** Runs the afterDrain actions. The message is empty. */
    public void afterDrain() {
        version = routes.version();
        cause = Cause.END_OF_DRAIN;
        try {
            merge.callActions();
        } finally {
            cause = Cause.TAKEN;
        }
    }

    /** Tells whether the routes are as they were when the delivery began. */
    public boolean isCurrent() {
        return routes.isStillAt(version);
    }

    /** Calls an entity's only subscriber. Returns false if that took the careful way, or the handler failed. */
    boolean callOnly(Subscriber only) {
        boolean returned = call(only);
        return routes.version() == version ? returned : handOver(only);
    }

    /** Precedes the call of a message's first handler. */
    public void beforeCall() {
        heard = true;
        clearInterrupt();
    }

    /** Tells a runner whether it may go on to the next handler on its list. */
    public boolean mayGoOn() {
        return mayGoOn(message, routes, version);
    }

    /** The same, for a runner that has this delivery's parts in registers. */
    public boolean mayGoOn(Envelope<Object> message, Routes routes, long version) {
        clearInterrupt();
        return !message.has(Header.CONSUMED) && routes.version() == version;
    }

    /** Finishes after the handler at {@code step} of a list. Returns false if that took the careful way. */
    public boolean endedAt(CallList list, int step) {
        // With the routes unchanged, it was the last, or it consumed the message.
        return routes.version() == version || handOver(list, step);
    }

    /** Finishes after the handler at {@code step} of a list has thrown, and returns false. */
    public boolean failedAt(CallList list, int step, Throwable thrown) {
        failed(list.subscribers[step], list.handlers[step], thrown);
        return handOver(list, step);
    }

    /** One handler's interrupt is not the next one's. */
    private void clearInterrupt() {
        if (clearsInterrupts) {
            Thread.interrupted();
        }
    }

    /** Calls one handler with the message, unless it has closed. Returns false if it failed. */
    public boolean call(Subscriber subscriber) {
        Handler<Object> handler = subscriber.handler;
        if (handler != null) {
            beforeCall();
            try {
                handler.onMessage(message);
            } catch (Throwable thrown) {
                failed(subscriber, handler, thrown);
                return false;
            }
        }
        return true;
    }

    /** Reports a failure. With no memory or stack to do so, it leaves it bare for the drain to throw. */
    public void failed(Subscriber subscriber, Object handler, Throwable thrown) {
        try {
            clearInterrupt();
            failures.handlerThrew(
                    Adapter.sourceOf(handler), subscriber.scopeName(), message.isEmpty() ? null : message, thrown);
        } catch (Throwable exhausted) {
            if (failures.unreported == null) {
                failures.unreported = thrown;
            }
        }
    }
}
