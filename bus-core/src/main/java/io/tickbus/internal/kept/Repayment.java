package io.tickbus.internal.kept;

import io.tickbus.Message;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.route.Reach;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import io.tickbus.internal.schema.Envelope;
import io.tickbus.internal.schema.Schemas;
import io.tickbus.internal.source.Arrears;
import io.tickbus.internal.source.Brake;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.state.RetainedKeys;
import io.tickbus.internal.state.RetainedValues;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Delivers the debts that are due, one message at a time.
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
    private final Review review;

    private final LateChanges late;

    /** What the first debt that is due waits for, if it does. */
    private volatile @Nullable BooleanSupplier gate;

    Repayment(Keeper keeper, Routes routes, Delivery delivery, RetainedValues retained, Review review) {
        this.keeper = keeper;
        this.routes = routes;
        this.delivery = delivery;
        this.retained = retained;
        this.review = review;
        lock = keeper.lock;
        source = keeper.source;
        journal = keeper.journal;
        debts = keeper.debts;
        late = keeper.changes;
    }

    void request() {
        gate = null;
        source.requests.make();
        source.bus().sleepers().wake();
    }

    boolean isWaiting() {
        return gate != null;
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
                late.addUnheard(debt.at);
                debt = nextDue();
            }
            if (debt == null) {
                return false;
            }
            if (!(debt instanceof Debt.CatchUp catchUp) || catchUp.values != null) {
                late.paying = debt.at;
                late.payer = Thread.currentThread();
            }
        }
        if (late.paying == null) {
            fetch((Debt.CatchUp) debt, braked, timeoutNanos);
            return false;
        }
        delivery.cause = Delivery.Cause.OWED;
        try {
            deliver(debt);
        } finally {
            delivery.cause = Delivery.Cause.TAKEN;
            late.payer = null;
            late.paying = null;
            late.payee = null;
            delivery.message.clear();
        }
        synchronized (lock) {
            if (debts.firstDue() == null) {
                nextDue(); // so that nothing seems due once the last has been paid
            }
        }
        late.warnOfGaps();
        return true;
    }

    /** Delivers one value, or one message to all who are now due to get it. */
    private void deliver(Debt first) {
        KeptMessage entry = Objects.requireNonNull(late.paying);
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
            late.payee = subscriber;
            return subscriber;
        }
    }

    /** Returns the next debt to pay or fetch. If there is none, it says so to those who wait. */
    private @Nullable Debt nextDue() {
        Debt debt = firstDueUpTo(Long.MAX_VALUE);
        if (debt == null) {
            late.dropLatecomers();
            source.serveRequests();
        }
        return debt;
    }

    /** Puts off the debts of paused scopes, and strikes off those that are no longer wanted, as far as a place. */
    private @Nullable Debt firstDueUpTo(long place) {
        while (true) {
            Debt debt = debts.firstDue();
            if (late.offerNextUpTo(debt == null ? place : Math.min(place, debt.place()))) {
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
        List<Message<?>> values =
                review.choose(Schemas.at(subscriber.topicIndex()).name(), retained.asOf(asOf, keys, Envelope::copyOf));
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
                keeper.watch();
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

    /** Follows the closing of the inbox, whose subscribers are about to close. */
    public void close() {
        gate = null;
        late.dropLatecomers();
        source.serveRequests();
    }
}
