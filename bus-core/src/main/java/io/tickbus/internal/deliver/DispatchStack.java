package io.tickbus.internal.deliver;

import io.tickbus.internal.monitor.Failures;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.route.Route;
import io.tickbus.internal.schema.Schemas;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.util.Copies;
import io.tickbus.internal.util.Text;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/** The dispatches under way in one inbox, each with a message of its own. */
public final class DispatchStack {
    private static final int MAX_DEPTH = 64;
    private static final int MAX_NAMED = 8;
    private static final long NO_VERSION = -1;

    private final Object inbox;
    private final Source source;
    private final Plan plan;
    private final CallLists lists;
    private final Accelerator accelerator;
    private final LongConsumer acknowledge;
    private final Failures failures;
    private final Delivery outermost;
    private Delivery[] levels;
    private int depth;
    /** Once the limit is hit all are refused until it unwinds, or two handlers that both recurse would take 2^64. */
    private boolean unwinding;
    /** The version last acknowledged here, if at that version a topic's own call list is all that a dispatch needs. */
    private long listedAt = NO_VERSION;

    /**
     * @param inbox for errors to name
     * @param preallocated a number of levels
     * @param acknowledge is told of a new version of the routes, while no handler runs
     */
    public DispatchStack(Object inbox, Source source, Delivery ofDrains, int preallocated, LongConsumer acknowledge) {
        this.acknowledge = acknowledge;
        this.inbox = inbox;
        this.source = source;
        lists = ofDrains.lists;
        accelerator = lists.accelerator;
        plan = ofDrains.plan;
        failures = ofDrains.failures;
        levels = new Delivery[preallocated];
        Arrays.setAll(levels, level -> ofDrains.newForDispatch());
        outermost = levels[0];
    }

    /** Runs a dispatch that comes from no handler or action of this inbox, and tells whether it was consumed. */
    public boolean runAlone(Payload draft, Route route, long version) {
        Delivery delivery = outermost;
        Payload message = delivery.message;
        message.copyFrom(draft);
        depth = 1;
        try {
            CallList list = (CallList) route;
            delivery.version = version;
            if (version != listedAt) {
                noteVersion(version);
                deliver(delivery, list, version);
            } else if (list.shape == CallList.LISTED && !message.has(Header.FORGET) && delivery.isCurrent()) {
                ListRunner runner = list.caller;
                accelerator.call(runner.site, runner, list, delivery, delivery.message);
            } else {
                deliver(delivery, list, version);
            }
            lists.compileNowAndThen();
            failures.throwUnreported(false);
            return message.has(Header.CONSUMED);
        } catch (Throwable thrown) {
            failures.unreported = null;
            throw thrown;
        } finally {
            depth = 0;
            unwinding = false;
            message.clear();
        }
    }

    /** Runs a dispatch that a handler or an action makes, and tells whether it was consumed. */
    public boolean runNested(Payload draft, Route route, long version) {
        int level = depth;
        if (level == levels.length || unwinding) {
            deepen(draft);
        }
        Delivery delivery = levels[level];
        delivery.message.copyFrom(draft);
        Throwable outer = failures.unreported;
        if (outer != null) {
            failures.unreported = null;
        }
        depth = level + 1;
        try {
            deliver(delivery, (CallList) route, version);
            failures.throwUnreported(true);
            return delivery.message.has(Header.CONSUMED);
        } finally {
            depth = level;
            if (unwinding && level == 0) {
                unwinding = false;
            }
            if (failures.unreported != outer) {
                failures.unreported = outer;
            }
            delivery.message.clear();
        }
    }

    private void deliver(Delivery delivery, CallList list, long version) {
        if (source.takes(delivery.message.topicIndex())) {
            plan.update(version);
            delivery.version = version;
            delivery.deliver(plan.withEverything ? list.withEverything : list);
        }
    }

    private void noteVersion(long version) {
        acknowledge.accept(version);
        plan.update(version);
        listedAt = plan.way == Plan.Way.FAST && plan.shown == 0 && !plan.withEverything ? version : NO_VERSION;
    }

    private void deepen(Payload draft) {
        if (depth < MAX_DEPTH && !unwinding) {
            levels = Copies.with(levels, outermost.newForDispatch());
            return;
        }
        unwinding = true;
        String topics = Arrays.stream(levels, 0, depth)
                .map(level -> nameOf(level.message))
                .distinct()
                .limit(MAX_NAMED)
                .collect(Collectors.joining(", "));
        throw new IllegalStateException("the dispatch of " + nameOf(draft) + " in " + inbox + " is past the limit of "
                + MAX_DEPTH + " levels, inside those of " + topics + "; break the cycle, or post one of them");
    }

    private static String nameOf(Payload message) {
        return Text.quote(Schemas.at(message.contentTopicIndex()).name());
    }
}
