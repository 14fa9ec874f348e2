package io.tickbus.internal.kept;

import io.tickbus.Message;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.monitor.ErrorLog;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.route.Roster;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import io.tickbus.internal.schema.Envelope;
import io.tickbus.internal.source.Arrears;
import io.tickbus.internal.source.Brake;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.state.RetainedKeys;
import io.tickbus.internal.state.RetainedValues;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Delivers the debts that are due, one message at a time. While a handler runs here it stands at its message's place in
 * the order, and what it changes in a scope that is still behind takes effect from that place.
 */
public final class Repayment implements Arrears {
    static {
        // These may first be needed when the heap is used up, so that no class can load.
        Objects.requireNonNull(KeptMessage.class);
        Objects.requireNonNull(Debt.Run.class);
        Objects.requireNonNull(Debt.CatchUp.class);
    }

    private final Keeper keeper;
    private final Object lock;
    private final Source source;
    private final Journal journal;
    private final Debts debts;
    private final Routes routes;
    private final Delivery delivery;
    private final RetainedValues retained;
    private final UnaryOperator<List<Message<?>>> review;

    private @Nullable Latecomers latecomers;
    /** What the first debt that is due waits for, if it does. */
    private volatile @Nullable BooleanSupplier gate;

    /** Whether the step under way has added a latecomer to a journal with gaps. */
    private boolean missedSome;

    // The step under way: its thread, its entry, and the subscriber being called if that entry is a message.
    private @Nullable Thread payer;
    private @Nullable KeptMessage paying;
    private @Nullable Subscriber payee;

    Repayment(
            Keeper keeper,
            Routes routes,
            Delivery delivery,
            RetainedValues retained,
            UnaryOperator<List<Message<?>>> review) {
        this.keeper = keeper;
        this.routes = routes;
        this.delivery = delivery;
        this.retained = retained;
        this.review = review;
        lock = keeper.lock;
        source = keeper.source;
        journal = keeper.journal;
        debts = keeper.debts;
    }

    void request() {
        gate = null;
        source.requests.make();
        source.bus().sleepers().wake();
    }

    @Override
    public boolean isReady() {
        BooleanSupplier awaited = gate;
        return awaited == null || awaited.getAsBoolean();
    }

    @Override
    public boolean payNext(boolean braked, long timeoutNanos) {
        Debt debt;
        synchronized (lock) {
            gate = null;
            debt = nextDue();
            if (debt != null && debt.at != null && routes.unheard() != null) {
                addUnheard(debt.at);
                debt = nextDue();
            }
            if (debt == null) {
                return false;
            }
            if (!(debt instanceof Debt.CatchUp catchUp) || catchUp.values != null) {
                paying = debt.at;
                payer = Thread.currentThread();
            }
        }
        if (paying == null) {
            fetch((Debt.CatchUp) debt, braked, timeoutNanos);
            return false;
        }
        delivery.cause = Delivery.Cause.OWED;
        try {
            deliver(debt);
        } finally {
            delivery.cause = Delivery.Cause.TAKEN;
            payer = null;
            paying = null;
            payee = null;
            delivery.message.clear();
        }
        synchronized (lock) {
            if (debts.firstDue() == null) {
                nextDue(); // so that nothing seems due once the last has been paid
            }
        }
        if (missedSome) {
            missedSome = false;
            warnOfGaps();
        }
        return true;
    }

    private void warnOfGaps() {
        ErrorLog.warn("a long pause in " + lock + " met more than " + journal.maxBystanders
                + " messages that it did not want, and remembers only those nearest behind the ones it kept, so what its"
                + " handlers subscribe to now may have missed some; pause what posts them too, or raise maxCapacity");
    }

    /** Delivers one value, or one message to all who are now due to get it. */
    private void deliver(Debt first) {
        KeptMessage entry = Objects.requireNonNull(paying);
        if (first instanceof Debt.CatchUp debt) {
            delivery.message.copyFrom(
                    Envelope.contentsOf(Objects.requireNonNull(debt.values).get(debt.delivered)));
            int shown = delivery.begin();
            if (takeValue(debt)) {
                delivery.call(debt.subscriber);
            }
            delivery.end(shown);
            return;
        }
        delivery.message.copyFrom(entry);
        int shown = delivery.begin();
        for (Subscriber next = takeNextOf(entry); next != null; next = takeNextOf(entry)) {
            delivery.call(next);
            if (delivery.message.has(Header.CONSUMED)) {
                delivery.message.header &= ~Header.CONSUMED; // it does not stop those who take the unheard
                entry.consumedBy(next);
            }
        }
        delivery.end(shown);
    }

    private boolean takeValue(Debt.CatchUp debt) {
        synchronized (lock) {
            if (debt.inHeap < 0 || debt.creditor.scope.pausedBy != null || !debt.creditor.scope.isListening()) {
                return false;
            }
            if (debt.delivered + 1 == Objects.requireNonNull(debt.values).size()) {
                debts.strikeOff(debt, true);
            }
            debt.delivered++;
            return true;
        }
    }

    private @Nullable Subscriber takeNextOf(KeptMessage entry) {
        synchronized (lock) {
            Debt debt = firstDueUpTo(entry.place);
            if (!(debt instanceof Debt.Run) || debt.at != entry) {
                return null;
            }
            Subscriber subscriber = debt.subscriber;
            debt.creditor.scope.servedTo = Math.max(debt.creditor.scope.servedTo, entry.place);
            // One that kept the message may be owed it as a latecomer too.
            while (debt instanceof Debt.Run && debt.at == entry && debt.subscriber == subscriber) {
                debts.strikeOff(debt, true);
                debt = debts.firstDue();
            }
            payee = subscriber;
            return subscriber;
        }
    }

    /** Returns the next debt to pay or fetch. If there is none, it says so to those who wait. */
    private @Nullable Debt nextDue() {
        Debt debt = firstDueUpTo(Long.MAX_VALUE);
        if (debt == null) {
            dropLatecomers();
            source.serveRequests();
        }
        return debt;
    }

    /** Puts off the debts of paused scopes, and strikes off those that are no longer wanted, as far as a place. */
    private @Nullable Debt firstDueUpTo(long place) {
        while (true) {
            Debt debt = debts.firstDue();
            if (latecomers != null && latecomers.offerNextUpTo(debt == null ? place : Math.min(place, debt.place()))) {
                continue;
            }
            if (debt == null || debt.place() > place) {
                return null;
            }
            Pausable scope = debt.creditor.scope;
            if (debt.subscriber.handler == null) {
                debts.strikeOff(debt, false); // its subscribing was cut short
            } else if (debt instanceof Debt.CatchUp catchUp && catchUp.values == null) {
                return debt;
            } else if (scope.pausedBy != null) {
                debts.postpone(debt);
            } else if (debt instanceof Debt.Run && debt.at != null && !debt.at.isStillFor(debt.subscriber)) {
                debts.strikeOff(debt, false);
            } else if (!scope.isListening()) {
                debts.strikeOff(debt, debt.place() <= scope.silencedAt);
            } else {
                return debt;
            }
        }
    }

    private void fetch(Debt.CatchUp debt, boolean braked, long timeoutNanos) {
        Subscriber subscriber = debt.subscriber;
        KeptMessage anchor = debt.at;
        long asOf = Math.max(anchor == null ? source.positionOnBus() : anchor.onBus, debt.creditor.scope.hearsAfter());
        RetainedKeys keys =
                new RetainedKeys(subscriber.topicIndex(), subscriber.reach() == Reach.ENTITY, subscriber.target());
        if (!retained.awaitNoted(asOf, timeoutNanos)) {
            waitAt(debt, () -> retained.awaitNoted(asOf, 0));
            return;
        }
        if (braked && (anchor == null || asOf > anchor.onBus) && isHeldBack(debt, asOf, keys)) {
            waitAt(debt, debt.gate);
            return;
        }
        List<Message<?>> values = review.apply(retained.asOf(asOf, keys, Envelope::copyOf));
        synchronized (lock) {
            if (debt.inHeap < 0) {
                return; // it has closed
            }
            if (values.isEmpty() || !debt.creditor.scope.isListening()) {
                debts.strikeOff(debt, false);
                return;
            }
            if (anchor == null) {
                anchor = journal.anchorAt(source.positionOnBus());
                if (anchor == null) {
                    anchor = keeper.newEntry(routes.version());
                    journal.append(anchor);
                }
                journal.openWindowAt(anchor);
            }
            debts.fetched(debt, values, anchor);
        }
    }

    private boolean isHeldBack(Debt.CatchUp debt, long asOf, RetainedKeys keys) {
        if (debt.gate == null && source.brake() != Brake.NONE) {
            long newest = retained.newestAsOf(asOf, keys);
            debt.gate = newest == Long.MIN_VALUE ? null : source.brake().gateFor(newest);
        }
        return debt.gate != null && !debt.gate.getAsBoolean();
    }

    private void waitAt(Debt debt, @Nullable BooleanSupplier awaited) {
        synchronized (lock) {
            gate = debts.firstDue() == debt ? awaited : null;
        }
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
            request();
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
            tidy();
            if (gate != null) {
                request();
            }
        }
    }

    private void addUnheard(KeptMessage entry) {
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

    /** Follows the closing of the inbox, whose subscribers are about to close. */
    public void close() {
        gate = null;
        dropLatecomers();
        source.serveRequests();
    }
}
