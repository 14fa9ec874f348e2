package io.tickbus.internal.kept;

import io.tickbus.internal.ring.Header;
import io.tickbus.internal.route.Roster;
import io.tickbus.internal.route.Route;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import io.tickbus.internal.util.Maps;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The subscribers that a late handler has added or enabled, and so are owed messages that the inbox has already taken.
 * This goes through the journal once for all of them, no further than the repayment needs, and is then dropped.
 */
final class Latecomers {
    /** Why a subscriber is here, from the one that is owed the most. */
    enum Reason {
        /** It is owed all that follows. */
        ADDED,
        /** It is owed what was taken since it subscribed. */
        ENABLED,
        /** It takes what nobody heard, which a kept message becomes if those who kept it have gone by its turn. */
        TAKES_UNHEARD
    }

    private static final class Claim {
        Reason reason;
        long after;

        Claim(Reason reason, long after) {
            this.reason = reason;
            this.after = after;
        }
    }

    private final Debts debts;
    private final Routes routes = new Routes(new Route.Bare());
    private final Map<Subscriber, Claim> claims = Maps.sturdy();
    private @Nullable KeptMessage next;

    Latecomers(Debts debts) {
        this.debts = debts;
    }

    /** Adds a subscriber that is owed what comes after an entry, and that entry too if it is {@code inclusive}. */
    void add(Subscriber subscriber, Reason reason, KeptMessage entry, boolean inclusive) {
        long after = Math.max(inclusive ? entry.place - 1 : entry.place, Pausable.of(subscriber).servedTo);
        Claim claim = claims.get(subscriber);
        if (claim == null) {
            routes.change(subscriber, true);
            claims.put(subscriber, new Claim(reason, after));
        } else if (reason.compareTo(claim.reason) < 0) {
            claim.reason = reason;
            claim.after = after;
        } else {
            return;
        }
        next = next == null || entry.place <= next.place ? entry : next;
    }

    /** Offers the next entry to those who want it, unless it lies past a place. Returns false if it offered none. */
    boolean offerNextUpTo(long place) {
        KeptMessage message = next;
        if (message == null || message.place > place) {
            return false;
        }
        if (!message.isEmpty()) {
            offer(message, routes.ofTopic(message));
            offer(message, routes.ofAnyTopic(message));
            offer(message, routes.ofEntity(message));
            offer(message, routes.ofTarget(message));
            offer(message, message.has(Header.FORGET) ? null : routes.unheard());
        }
        next = message.later;
        return true;
    }

    private void offer(KeptMessage message, @Nullable Roster roster) {
        for (int rank = 0; rank < Roster.sizeOf(roster); rank++) {
            Subscriber subscriber = Objects.requireNonNull(Roster.at(roster, rank));
            Claim claim = claims.get(subscriber);
            if (claim != null && message.place > claim.after) {
                if (isOwed(message, subscriber, claim.reason)) {
                    debts.owe(subscriber, message, null);
                }
                claim.after = message.place;
            }
        }
    }

    private static boolean isOwed(KeptMessage message, Subscriber subscriber, Reason reason) {
        return subscriber.handler != null
                && message.epoch >= Pausable.of(subscriber).firstEpoch()
                && (reason == Reason.ADDED || subscriber.serial < message.version)
                && (reason != Reason.TAKES_UNHEARD || message.wasWanted);
    }
}
