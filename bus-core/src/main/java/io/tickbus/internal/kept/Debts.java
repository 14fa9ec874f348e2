package io.tickbus.internal.kept;

import io.tickbus.Message;
import io.tickbus.internal.route.Subscriber;
import io.tickbus.internal.util.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an inbox owes to which of its subscribers, and what of that is due. Each change makes its calls first, and then
 * its stores, so that running out of memory or stack leaves it undone.
 */
final class Debts {
    /** A subscriber that is owed something. */
    static final class Creditor {
        final Subscriber subscriber;
        final Pausable scope;
        /** The messages of its runs. */
        int messages;

        @Nullable
        Debt newest;

        private Creditor(Subscriber subscriber) {
            this.subscriber = subscriber;
            scope = Pausable.of(subscriber);
        }
    }

    private final Journal journal;
    private final DueDebts due = new DueDebts();
    /** Null while nothing is owed, so that a peak leaves nothing behind. */
    private @Nullable Map<Subscriber, Creditor> creditors;

    private int count;
    private long fetches;

    Debts(Journal journal) {
        this.journal = journal;
    }

    boolean isEmpty() {
        return count == 0;
    }

    @Nullable
    Debt firstDue() {
        return due.first();
    }

    int messagesOwedTo(Subscriber subscriber) {
        Creditor creditor = find(subscriber);
        return creditor == null ? 0 : creditor.messages;
    }

    private @Nullable Creditor find(Subscriber subscriber) {
        return creditors == null ? null : creditors.get(subscriber);
    }

    private Creditor creditorFor(Subscriber subscriber) {
        Creditor creditor = find(subscriber);
        if (creditor == null) {
            creditor = new Creditor(subscriber);
            creditors = creditors == null ? Maps.sturdy() : creditors;
            creditors.put(subscriber, creditor);
        }
        return creditor;
    }

    /** Notes that a subscriber is to get a message, which counts against an allowance if one is given. */
    void owe(Subscriber subscriber, KeptMessage message, Pausable.@Nullable Allowance allowance) {
        Creditor creditor = creditorFor(subscriber);
        Debt.Run run = creditor.newest instanceof Debt.Run newest ? newest : null;
        if (run == null || run.allowance != allowance || !run.extendTo(message)) {
            run = new Debt.Run(creditor, message, allowance, run);
            add(run, creditor.scope.pausedBy == null);
        }
        journal.claimed += message.claims++ == 0 ? 1 : 0;
        message.wantedBy += run.particular ? 1 : 0;
        message.wasWanted |= run.particular;
        creditor.messages++;
        if (allowance != null) {
            allowance.used++;
            allowance.lastCounted = message.place;
        }
    }

    /** Notes that a subscriber is to get the retained values, as of an entry or else of the inbox's position. */
    void oweValues(Subscriber subscriber, @Nullable KeptMessage anchor) {
        add(new Debt.CatchUp(creditorFor(subscriber), anchor), true);
        if (anchor != null) {
            journal.claimed += anchor.claims++ == 0 ? 1 : 0;
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    private void add(Debt debt, boolean isDue) {
        due.reserve(count + 1);
        due.set(debt, debt.when, debt.rank, isDue);
        Creditor creditor = debt.creditor;
        debt.older = creditor.newest;
        if (debt.older == null) {
            creditor.scope.creditors++;
        } else {
            debt.older.newer = debt;
        }
        creditor.newest = debt;
        count++;
    }

    /** Has a catch-up's values delivered right after an entry, which is its anchor if it has one. */
    void fetched(Debt.CatchUp debt, List<Message<?>> values, KeptMessage anchor) {
        due.set(debt, Debt.when(anchor.place, Debt.VALUES), fetches++, true);
        debt.values = values;
        if (debt.at == null) {
            debt.at = anchor;
            journal.claimed += anchor.claims++ == 0 ? 1 : 0;
        }
    }

    /** Makes the debts to a subscriber due, and tells whether there are any. */
    boolean makeDue(Subscriber subscriber) {
        Creditor creditor = find(subscriber);
        for (Debt debt = creditor == null ? null : creditor.newest; debt != null; debt = debt.older) {
            due.set(debt, debt.when, debt.rank, true);
        }
        return creditor != null;
    }

    void postpone(Debt debt) {
        due.set(debt, debt.when, debt.rank, false);
    }

    /**
     * Strikes off the next message of a run, or the whole of a catch-up.
     *
     * @param heard whether the subscriber counts as having heard it
     */
    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    void strikeOff(Debt debt, boolean heard) {
        KeptMessage at = debt.at;
        Debt.Run run = debt instanceof Debt.Run messages ? messages : null;
        KeptMessage next =
                run == null || at == null || at == run.last || at.chains == null ? null : at.chains[run.chain];
        long when = next == null ? debt.when : debt.when + ((next.place - debt.place()) << Debt.PHASE_BITS);
        due.set(debt, when, debt.rank, next != null && debt.inHeap >= 0);
        debt.at = next;
        if (at != null && --at.claims == 0) {
            at.chains = null;
            journal.claimed--;
            journal.unswept = true;
        }
        Creditor creditor = debt.creditor;
        if (run != null && at != null) {
            at.wantedBy -= run.particular ? 1 : 0;
            at.heard |= run.particular && heard;
            creditor.messages--;
            if (run.allowance != null) {
                run.allowance.used--;
            }
        }
        if (next != null) {
            return;
        }
        if (debt.newer == null) {
            creditor.newest = debt.older;
        } else {
            debt.newer.older = debt.older;
        }
        if (debt.older != null) {
            debt.older.newer = debt.newer;
        }
        count--;
        if (creditor.newest == null) {
            creditor.scope.creditors--;
            forget(creditor);
        }
    }

    private void forget(Creditor creditor) {
        if (count == 0) {
            creditors = null;
            due.clear();
        } else if (creditors != null) {
            creditors.remove(creditor.subscriber);
        }
    }

    /** Strikes off all that a subscriber is owed. It counts as having heard the messages up to a place. */
    void cancel(Subscriber subscriber, long heardTo) {
        Creditor creditor = find(subscriber);
        while (creditor != null && creditor.newest != null) {
            strikeOff(creditor.newest, creditor.newest.place() <= heardTo);
        }
    }

    void cancelAll() {
        if (creditors != null) {
            for (Subscriber subscriber : new ArrayList<>(creditors.keySet())) {
                cancel(subscriber, Long.MAX_VALUE);
            }
        }
    }
}
