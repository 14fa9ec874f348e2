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

    private final InboxCore core;
    private final Dispatcher dispatcher;
    private final boolean takesAll;
    private Delivery[] levels;
    private int depth;
    /** Once the limit is hit all are refused until it unwinds, or two handlers that both recurse would take 2^64. */
    private boolean unwinding;

    Dispatches(InboxCore core, Dispatcher dispatcher) {
        this.core = core;
        this.dispatcher = dispatcher;
        takesAll = core.intake.takes(Reach.ANY_TOPIC);
        levels = new Delivery[core.worker ? 0 : PREALLOCATED];
        Arrays.setAll(levels, level -> newLevel());
    }

    private Delivery newLevel() {
        Delivery level = dispatcher.newDelivery();
        level.epoch = Delivery.NOW;
        return level;
    }

    /** Tells whether a handler consumed the message. {@code nested} tells whether a handler or an action is calling. */
    boolean run(Payload draft, Route route, long version, boolean nested) {
        int level = depth;
        if (level == levels.length || unwinding) {
            deepen(draft);
        }
        Delivery delivery = levels[level];
        delivery.message.copyFrom(draft);
        Failures failures = core.failures;
        Throwable outer = failures.unreported;
        if (outer != null) {
            failures.unreported = null;
        }
        depth = level + 1;
        try {
            if (takesAll || core.intake.takes(draft.contentTopicIndex())) {
                delivery.deliver(route, version, core.pausedScopes > 0);
            }
            if (!nested) {
                dispatcher.generateNowAndThen();
            }
            failures.throwUnreported(nested);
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
