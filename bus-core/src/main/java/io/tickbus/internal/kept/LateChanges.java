package io.tickbus.internal.kept;

import io.tickbus.internal.monitor.ErrorLog;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.route.Roster;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Hears of each subscriber that comes, goes, or is switched on or off. A handler that {@link Repayment} runs stands at its
 * message's place in the order, and what it changes in a scope that is still behind takes effect from that place.
 */
public final class LateChanges {
    // The step under way: its thread, its entry, and the subscriber being called if that entry is a message.
    @Nullable
    Thread payer;

    @Nullable
    KeptMessage paying;

    @Nullable
    Subscriber payee;

    private final Keeper keeper;
    private final Journal journal;
    private final Debts debts;
    private final Routes routes;
    private @Nullable Latecomers latecomers;
    /** Whether the step under way has added a latecomer to a journal with gaps. */
    private boolean missedSome;

    LateChanges(Keeper keeper, Routes routes) {
        this.keeper = keeper;
        this.routes = routes;
        journal = keeper.journal;
        debts = keeper.debts;
    }

    /** Returns the entry at whose place the calling thread is changing a scope, or null if it is not a late handler's. */
    private @Nullable KeptMessage placeOfChange(Pausable scope) {
        return payer == Thread.currentThread() && keeper.isBehind(scope) ? paying : null;
    }

    /** Notes a new subscriber, which is not yet on the routes. */
    public void subscribed(Subscriber subscriber, boolean catchesUp) {
        KeptMessage entry = placeOfChange(Pausable.of(subscriber));
        // Without the state as it was, it starts from now, which is the only way to leave no gap.
        boolean late = entry != null && entry.place < journal.place && (!catchesUp || journal.isExactAt(entry));
        if (catchesUp) {
            keeper.repayment.request();
            debts.oweValues(subscriber, late ? entry : null);
        }
        if (entry != null && late) {
            addLatecomer(subscriber, Latecomers.Reason.ADDED, entry, false);
        }
    }

    /** Notes that a subscriber's scope has been enabled or disabled. */
    public void switched(Subscriber subscriber, boolean enabled) {
        Pausable scope = Pausable.of(subscriber);
        KeptMessage entry = placeOfChange(scope);
        scope.silencedAt = entry == null ? journal.place : 0;
        if (entry != null && enabled) {
            addLatecomer(subscriber, Latecomers.Reason.ENABLED, entry, payee != null && comesAfter(subscriber, payee));
        }
    }

    private static boolean comesAfter(Subscriber one, Subscriber other) {
        boolean unheard = one.reach() == Reach.UNHEARD;
        return unheard == (other.reach() == Reach.UNHEARD) ? other.precedes(one) : unheard;
    }

    /** Notes that a subscriber is closing. It may be repeated. */
    public void closed(Subscriber subscriber) {
        Pausable scope = Pausable.of(subscriber);
        if (scope.isOwed()) {
            KeptMessage entry = placeOfChange(scope);
            debts.cancel(subscriber, entry == null ? Long.MAX_VALUE : entry.place - 1);
            keeper.watch(); // for the sweep
            tidy();
            if (keeper.repayment.isWaiting()) {
                keeper.repayment.request();
            }
        }
    }

    void addUnheard(KeptMessage entry) {
        Roster unheard = routes.unheard();
        for (int rank = 0; rank < Roster.sizeOf(unheard); rank++) {
            Subscriber subscriber = Objects.requireNonNull(Roster.at(unheard, rank));
            if (keeper.isBehind(Pausable.of(subscriber))) {
                addLatecomer(subscriber, Latecomers.Reason.TAKES_UNHEARD, entry, !entry.isEmpty());
            }
        }
    }

    private void addLatecomer(Subscriber subscriber, Latecomers.Reason reason, KeptMessage entry, boolean inclusive) {
        if (subscriber.reach() != Reach.AFTER_DRAIN) {
            latecomers = latecomers == null ? new Latecomers(debts) : latecomers;
            latecomers.add(subscriber, reason, entry, inclusive);
            if (journal.narrowed && reason != Latecomers.Reason.TAKES_UNHEARD) {
                journal.narrowed = false;
                missedSome = true;
            }
        }
    }

    void dropLatecomers() {
        if (latecomers != null) {
            latecomers = null;
            journal.restartSweep();
        }
        tidy();
    }

    /** Tells whether nothing here needs an entry that has no claim. */
    boolean isIdle() {
        return paying == null && latecomers == null;
    }

    void tidy() {
        if (isIdle()) {
            journal.trim();
        }
    }

    /** Offers the latecomers one more entry, unless that lies past a place. Returns false if it offered none. */
    boolean offerNextUpTo(long place) {
        return latecomers != null && latecomers.offerNextUpTo(place);
    }

    /** Follows a step, with no lock held. */
    void warnOfGaps() {
        if (!missedSome) {
            return;
        }
        missedSome = false;
        ErrorLog.warn("a long pause in " + keeper.lock + " met more than " + journal.maxBystanders
                + " messages that it did not want, and remembers only those nearest behind the ones it kept, so what its"
                + " handlers subscribe to now may have missed some; pause what posts them too, or raise maxCapacity");
    }
}
