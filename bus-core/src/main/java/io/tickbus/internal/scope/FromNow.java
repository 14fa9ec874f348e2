package io.tickbus.internal.scope;

import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.Turn;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import io.tickbus.internal.source.Source;

/** The turn that keeps older messages from the scopes that hear only newer ones. It rests once the inbox is past them all. */
public final class FromNow implements Turn {
    /** Where a scope, with its children, starts to hear: at an epoch, which begins after a sequence on the bus. */
    record Start(long epoch, long after) {
        static final Start ALWAYS = new Start(0, Long.MIN_VALUE);
    }

    private final Object lock;
    private final Routes routes;
    private final Source source;
    private final Epochs epochs = new Epochs();

    /** That of the last message taken. Only the draining thread touches it. */
    private long taken;
    /** That of the message being injected, and otherwise negative. Likewise. */
    private long injected = -1;

    /** The latest sequence after which a from-now scope began to hear that has closed since. Stored under the lock. */
    private volatile long lastClosed = Long.MIN_VALUE;

    /** The same of all that have opened. */
    private volatile long lastOpened = Long.MIN_VALUE;

    FromNow(Object lock, Routes routes, Source source) {
        this.lock = lock;
        this.routes = routes;
        this.source = source;
    }

    /** Returns the start of a scope that opens now. The caller holds the lock, and then steps the routes' version. */
    Start open() {
        long claimed = source.bus().claimed();
        lastOpened = claimed;
        return new Start(epochs.begin(source.lastOnBusUpTo(claimed)), claimed);
    }

    /** Notes that a scope which {@link #open} gave its start has closed. The caller holds the lock. */
    void closed(Start start) {
        long latest = lastClosed;
        lastClosed = Math.max(latest, start.after);
    }

    /** Tells whether {@link #marksAhead} will count a scope that is closed now, which a loaded game would not open again. */
    public boolean hasClosedAhead() {
        return epochs.anyAhead() && source.lastOnBusUpTo(lastClosed) > source.positionOnBus();
    }

    /** Tells whether a scope has opened behind a message that the inbox has yet to take. */
    public boolean hasOpenedAhead() {
        return epochs.anyAhead() && source.lastOnBusUpTo(lastOpened) > source.positionOnBus();
    }

    @Override
    public Interest interest() {
        return epochs.anyAhead() ? Interest.SUBSCRIBERS : Interest.NONE;
    }

    @Override
    public void begin(Delivery delivery) {
        if (delivery.cause == Delivery.Cause.TAKEN && epochs.passesMark(source.positionOnBus())) {
            synchronized (lock) {
                taken = epochs.of(source.positionOnBus());
                if (!epochs.anyAhead()) {
                    routes.touch();
                }
            }
        }
    }

    @Override
    public Verdict admit(Subscriber subscriber, Delivery delivery) {
        return delivery.isInOrder() && epoch() < ((ScopedSubscriber) subscriber).scope.start.epoch
                ? Verdict.SKIP
                : Verdict.CALL;
    }

    /** Returns the epoch of the message being delivered. */
    long epoch() {
        return injected < 0 ? taken : injected;
    }

    /** Returns how many from-now scopes were opened after the message being delivered was posted. */
    public int marksAhead() {
        return (int) (epochs.newest() - epoch());
    }

    /** Precedes the delivery of a message that has no sequence to go by. */
    public void beginInjected(int marksAhead) {
        injected = Math.max(0, epochs.newest() - marksAhead);
    }

    public void endInjected() {
        injected = -1;
    }
}
