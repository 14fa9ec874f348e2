package io.tickbus.internal.kept;

import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.Turn;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.state.RetainedValues;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The turn that keeps the messages of paused scopes. The scopes tell it of each change, under the inbox's lock. */
public final class Keeper implements Turn {
    /** How many scopes are paused, or in the middle of a change. Stored before a step of the routes' version. */
    public volatile int pausedScopes;

    public final LateChanges changes;
    public final Repayment repayment;

    final Object lock;
    final Source source;
    final Journal journal;
    final Debts debts;

    private final Routes routes;
    private final LongSupplier epoch;
    private final int limit;

    /**
     * Whether every message must be seen: just after a pause begins or ends, and while the journal notes bystanders or
     * sweeps. Otherwise a message that no paused scope wants goes the fast way. Stored under the lock.
     */
    private volatile boolean watching;

    /** The number of the last delivery that was given a place. */
    private long placed = -1;
    /** The routes' version when that delivery began. */
    private volatile long placedAt;

    /**
     * @param epoch gives that of the message being delivered
     */
    public Keeper(
            Object lock,
            Routes routes,
            Source source,
            Delivery delivery,
            RetainedValues retained,
            LongSupplier epoch,
            Review review) {
        this.lock = lock;
        this.routes = routes;
        this.source = source;
        this.epoch = epoch;
        limit = source.bus().maxCapacity();
        journal = new Journal(retained, source.topics(), source.bus().capacity(), limit);
        debts = new Debts(journal);
        changes = new LateChanges(this, routes);
        repayment = new Repayment(this, routes, delivery, retained, review);
    }

    @Override
    public Interest interest() {
        return watching ? Interest.SUBSCRIBERS : pausedScopes > 0 ? Interest.SOME_SUBSCRIBERS : Interest.NONE;
    }

    @Override
    public boolean concerns(Subscriber subscriber) {
        return Pausable.of(subscriber).pausedBy != null;
    }

    /** Has every message shown, until {@link #rest} finds no more need. The caller holds the lock. */
    void watch() {
        if (!watching && pausedScopes > 0) {
            watching = true;
            routes.touch();
        }
    }

    @Override
    public void begin(Delivery delivery) {
        if (!delivery.isInOrder()) {
            // A message that is under way may still need to be asked about, if a scope was resumed in the middle of it.
            if (watching && pausedScopes == 0 && !source.isTaking()) {
                rest(delivery);
            }
            return;
        }
        place(delivery);
        if (journal.mayNeed(delivery.message)) {
            synchronized (lock) {
                noteBystander(delivery);
            }
        }
        if (watching && mayRest()) {
            rest(delivery);
        }
    }

    private boolean mayRest() {
        return pausedScopes == 0 || !journal.needsEveryMessage();
    }

    private void rest(Delivery delivery) {
        synchronized (lock) {
            // Only with a message that began after the last change, as isBehind() needs to have met one.
            if (mayRest() && delivery.isCurrent()) {
                watching = false;
                routes.touch();
            }
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // only the draining thread writes it
    private void place(Delivery delivery) {
        if (placed != delivery.number) {
            placed = delivery.number;
            placedAt = delivery.version();
            journal.current = null;
            journal.place++;
        }
    }

    private void noteBystander(Delivery delivery) {
        try {
            if (changes.isIdle()) {
                journal.sweep();
            }
            if (journal.admitsBystander(delivery.message)) {
                entryOf(delivery, false);
            }
        } catch (OutOfMemoryError noRoom) {
            journal.loseExactness(); // nobody wants it so far, and whoever does is told by keep()
        }
    }

    private KeptMessage entryOf(Delivery delivery, boolean heard) {
        KeptMessage entry = journal.current;
        if (entry == null) {
            entry = newEntry(delivery.version());
            entry.copyFrom(delivery.message);
            entry.heard = heard;
            journal.append(entry);
            journal.current = entry;
        }
        return entry;
    }

    KeptMessage newEntry(long version) {
        return new KeptMessage(journal.place, source.positionOnBus(), epoch.getAsLong(), version);
    }

    @Override
    public Verdict admit(Subscriber subscriber, Delivery delivery) {
        Pausable scope = Pausable.of(subscriber);
        if (!delivery.isInOrder()) {
            return scope.pausedBy == null ? Verdict.CALL : Verdict.SKIP;
        }
        place(delivery);
        boolean mayBeBehind = scope.pausedBy != null || scope.resumedAt >= delivery.version() || scope.isOwed();
        Verdict verdict = mayBeBehind ? keep(subscriber, scope, delivery) : Verdict.CALL;
        KeptMessage entry = journal.current;
        if (entry != null && verdict == Verdict.CALL && subscriber.isParticular()) {
            entry.heard = true;
        }
        return verdict;
    }

    @Override
    public void consumed(Subscriber subscriber, Delivery delivery) {
        KeptMessage entry = journal.current;
        if (entry != null && delivery.isInOrder() && placed == delivery.number) {
            entry.consumedBy(subscriber);
        }
    }

    private Verdict keep(Subscriber subscriber, Pausable scope, Delivery delivery) {
        Pausable holder;
        Object handler;
        synchronized (lock) {
            holder = scope.pausedBy;
            handler = subscriber.handler;
            int owed = debts.messagesOwedTo(subscriber);
            Debt due = debts.firstDue();
            boolean justResumed = scope.resumedAt >= delivery.version() && due != null && due.place() <= journal.place;
            if (handler == null || (holder == null && owed == 0 && !justResumed)) {
                return Verdict.CALL;
            }
            Pausable.Allowance allowance = holder == null ? null : allowanceOf(holder);
            boolean free = allowance == null || allowance.lastCounted == journal.place;
            if (allowance == null || free || Math.max(allowance.used, owed) < limit) {
                KeptMessage entry = entryOf(delivery, delivery.wanted);
                watch();
                journal.openWindowAt(entry);
                debts.owe(subscriber, entry, free ? null : allowance);
                return Verdict.LATER;
            }
            if (allowance.overflowed) {
                return Verdict.SKIP;
            }
            allowance.overflowed = true;
        }
        delivery.failed(
                subscriber,
                handler,
                new IllegalStateException(holder + " is paused and has kept its limit of " + limit
                        + " messages, so it skips the rest; resume it sooner, "
                        + "use setEnabled(false) if it need not catch up, or raise maxCapacity"));
        return Verdict.SKIP;
    }

    private static Pausable.Allowance allowanceOf(Pausable holder) {
        if (holder.allowance == null) {
            holder.allowance = new Pausable.Allowance();
        }
        return holder.allowance;
    }

    /** Tells whether a scope is paused, or has been resumed since the inbox last took a message. */
    boolean isBehind(Pausable scope) {
        return scope.pausedBy != null || scope.resumedAt >= placedAt;
    }

    /** Notes which pause, if any, now holds a scope. If none does, the caller has just {@link #release}d its subscribers. */
    public void hold(Pausable scope, @Nullable Pausable holder) {
        if (holder != scope.pausedBy) {
            watch();
        }
        if (holder != null && !isBehind(scope)) {
            scope.servedTo = journal.place;
        }
        if (holder == null && scope.pausedBy != null) {
            scope.resumedAt = routes.version(); // before `pausedBy`, which admit() reads first
        }
        if (holder == null && scope.allowance != null) {
            scope.allowance.overflowed = false;
            changes.tidy(); // of an entry that there was no memory to claim
        }
        scope.pausedBy = holder;
    }

    /** Makes due what is owed to a subscriber whose scope is being resumed. */
    public void release(Subscriber subscriber) {
        if (debts.makeDue(subscriber)) {
            repayment.request();
        }
    }

    /** Tells whether any message waits outside the ring. */
    public boolean keepsAny() {
        synchronized (lock) {
            return !debts.isEmpty();
        }
    }

    /** Forgets all that is owed, with no handler called. */
    public void dropAll() {
        synchronized (lock) {
            debts.cancelAll();
            changes.dropLatecomers();
        }
    }
}
