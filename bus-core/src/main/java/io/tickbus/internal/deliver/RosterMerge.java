package io.tickbus.internal.deliver;

import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.route.Roster;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The careful way. It merges the rosters that a message is for, in calling order, and asks the turns about each
 * subscriber. Whenever the routes change it looks them up again, and goes on after the last subscriber that it met.
 */
final class RosterMerge {
    private final Delivery delivery;
    private final Payload message;
    private final Routes routes;
    private final Plan plan;
    /** The turns that have wanted a say at any time during this message. */
    private int asked;

    RosterMerge(Delivery delivery) {
        this.delivery = delivery;
        message = delivery.message;
        routes = delivery.lists.routes;
        plan = delivery.plan;
    }

    /** Calls those that come after {@code previous}, or all of them. */
    void callAfter(@Nullable Subscriber previous, int askedFromStart) {
        asked = askedFromStart;
        Subscriber last = previous;
        long seen;
        do {
            seen = look();
            last = merge(
                    routes.ofTopic(message),
                    routes.ofAnyTopic(message),
                    routes.ofEntity(message),
                    routes.ofTarget(message),
                    last,
                    seen);
        } while (mustLookAgain(seen));
        if (!delivery.wanted && routes.unheard() != null && !message.has(Header.FORGET)) {
            int consumed = message.header & Header.CONSUMED;
            message.header &= ~consumed; // one who takes everything cannot make it wanted
            callAll(Reach.UNHEARD);
            message.header |= consumed;
        }
    }

    void callActions() {
        asked = 0;
        callAll(Reach.AFTER_DRAIN);
    }

    private void callAll(Reach reach) {
        Subscriber last = null;
        long seen;
        do {
            seen = look();
            last = merge(reach == Reach.UNHEARD ? routes.unheard() : routes.afterDrain(), null, null, null, last, seen);
        } while (mustLookAgain(seen));
    }

    private long look() {
        long version = routes.version();
        plan.update(version);
        asked |= plan.asked;
        return version;
    }

    private boolean mustLookAgain(long seen) {
        return routes.version() != seen && !message.has(Header.CONSUMED);
    }

    /**
     * Goes through four rosters in calling order, from after {@code previous} until the version is no longer {@code
     * seen}, and returns the last subscriber that it met. The places are locals, since storing a reference in a field
     * costs a collector's barrier.
     */
    private @Nullable Subscriber merge(
            @Nullable Roster a,
            @Nullable Roster b,
            @Nullable Roster c,
            @Nullable Roster d,
            @Nullable Subscriber previous,
            long seen) {
        int rankInA = Roster.rankAfter(a, previous);
        int rankInB = Roster.rankAfter(b, previous);
        int rankInC = Roster.rankAfter(c, previous);
        int rankInD = Roster.rankAfter(d, previous);
        Subscriber ofA = Roster.at(a, rankInA);
        Subscriber ofB = Roster.at(b, rankInB);
        Subscriber ofC = Roster.at(c, rankInC);
        Subscriber ofD = Roster.at(d, rankInD);
        Subscriber last = previous;
        VarHandle.acquireFence(); // the rosters are read before the version
        while (!message.has(Header.CONSUMED) && routes.version() == seen) {
            Subscriber next = Subscriber.earlier(Subscriber.earlier(ofA, ofB), Subscriber.earlier(ofC, ofD));
            if (next == null) {
                break;
            } else if (next == ofA) {
                ofA = Roster.at(a, ++rankInA);
            } else if (next == ofB) {
                ofB = Roster.at(b, ++rankInB);
            } else if (next == ofC) {
                ofC = Roster.at(c, ++rankInC);
            } else {
                ofD = Roster.at(d, ++rankInD);
            }
            last = next;
            if (next.serial < delivery.version) {
                offer(next);
            }
        }
        return last;
    }

    private void offer(Subscriber subscriber) {
        Turn.Verdict verdict;
        try {
            verdict = plan.admit(asked, subscriber, delivery);
        } catch (OutOfMemoryError | StackOverflowError noRoom) {
            delivery.failed(subscriber, subscriber.handler == null ? subscriber : subscriber.handler, noRoom);
            return;
        }
        if (verdict != Turn.Verdict.SKIP) {
            delivery.wanted |= subscriber.isParticular();
        }
        if (verdict == Turn.Verdict.CALL) {
            delivery.call(subscriber);
            if (message.has(Header.CONSUMED)) {
                plan.consumed(asked, subscriber, delivery);
            }
        }
    }
}
