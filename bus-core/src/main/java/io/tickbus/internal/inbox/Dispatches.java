package io.tickbus.internal.inbox;

import io.tickbus.internal.monitor.Failures;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.route.Delivery;
import io.tickbus.internal.route.Dispatcher;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.route.Route;
import io.tickbus.internal.schema.Schemas;
import io.tickbus.internal.util.Copies;
import io.tickbus.internal.util.Text;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The dispatches under way in one inbox, each with a message of its own. Only the draining thread comes here. */
final class Dispatches {
    private static final int MAX_DEPTH = 64;
    private static final int PREALLOCATED = 8;
    private static final int MAX_NAMED = 8;
    private static final long NO_VERSION = -1;

    private final InboxCore core;
    private final Dispatcher dispatcher;
    private final Pass pass;
    private final Failures failures;
    private final boolean takesAll;
    private final Delivery outermost;
    private Delivery[] levels;
    private int depth;
    /** Once the limit is hit all are refused until it unwinds, or two handlers that both recurse would take 2^64. */
    private boolean unwinding;
    /** The version last acknowledged here, if at that version a message's route alone says who gets it. */
    private long plainAt = NO_VERSION;

    Dispatches(InboxCore core, Dispatcher dispatcher, Pass pass) {
        this.core = core;
        this.dispatcher = dispatcher;
        this.pass = pass;
        failures = core.failures;
        takesAll = core.intake.takes(Reach.ANY_TOPIC);
        levels = new Delivery[core.worker ? 1 : PREALLOCATED];
        Arrays.setAll(levels, level -> newLevel());
        outermost = levels[0];
    }

    private Delivery newLevel() {
        Delivery level = dispatcher.newDelivery();
        level.epoch = Delivery.NOW;
        return level;
    }

    /** Runs a dispatch that comes from no handler or action of this inbox, and tells whether it was consumed. */
    boolean runAlone(Payload draft, Route route, long version) {
        Delivery delivery = outermost;
        Payload message = delivery.message;
        message.copyFrom(draft);
        depth = 1;
        try {
            if (version == plainAt) {
                delivery.deliverPlainly(route, version);
            } else {
                acknowledge(version);
                deliver(delivery, route, version);
            }
            dispatcher.generateNowAndThen();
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

    /** Whatever ends a plain state steps the version before it takes effect, which a delivery then finds. */
    private void acknowledge(long version) {
        pass.acknowledge(version);
        plainAt = takesAll && core.pausedScopes == 0 && core.routes.isPlainAt(version) ? version : NO_VERSION;
    }

    /** Runs a dispatch that a handler or an action makes, and tells whether it was consumed. */
    boolean runNested(Payload draft, Route route, long version) {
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
            deliver(delivery, route, version);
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

    private void deliver(Delivery delivery, Route route, long version) {
        if (takesAll || core.intake.takes(delivery.message.topicIndex())) {
            delivery.deliver(route, version, core.pausedScopes > 0);
        }
    }

    private void deepen(Payload draft) {
        if (depth < MAX_DEPTH && !unwinding) {
            levels = Copies.with(levels, newLevel());
            return;
        }
        unwinding = true;
        String topics = Arrays.stream(levels, 0, depth)
                .map(level -> nameOf(level.message))
                .distinct()
                .limit(MAX_NAMED)
                .collect(Collectors.joining(", "));
        throw new IllegalStateException("the dispatch of " + nameOf(draft) + " in " + core + " is past the limit of "
                + MAX_DEPTH + " levels, inside those of " + topics + "; break the cycle, or post one of them");
    }

    private static String nameOf(Payload message) {
        return Text.quote(Schemas.at(message.contentTopicIndex()).name());
    }
}
