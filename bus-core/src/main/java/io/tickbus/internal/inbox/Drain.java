package io.tickbus.internal.inbox;

import io.tickbus.internal.monitor.Flight;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.route.Delivery;
import io.tickbus.internal.route.Dispatcher;
import io.tickbus.internal.route.Route;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.spi.Tap;
import io.tickbus.internal.util.Backoff;
import io.tickbus.internal.util.Copies;
import io.tickbus.internal.util.Exits;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/**
 * The right to run an inbox's handlers, which one thread has at a time, and what it does with it: a drain is a {@link
 * Pass} over the messages and then the afterDrain actions, and a dispatch is one message out of turn.
 */
public final class Drain {
    private static final long NOBODY = 0;
    private static final ScopeNode[] NO_SCOPES = {};
    private static final AtomicLongFieldUpdater<Drain> OWNER = AtomicLongFieldUpdater.newUpdater(Drain.class, "owner");

    private final InboxCore core;
    private final Routes routes;
    private final Dispatcher dispatcher;
    private final Pass pass;
    private final Dispatches dispatches;
    private final Flight.DrainWatch watch = Flight.RECORDER.newDrainWatch();

    /** The ID of the thread that drains. Setting it acquires all that the last one, whichever it was, released. */
    private volatile long owner = NOBODY;
    /** Closed scopes whose resources wait for the handler that is running. Stored under the inbox's lock. */
    private volatile ScopeNode[] toClose = NO_SCOPES;

    /** Whether the afterDrain actions last ran for nothing but what such actions may have posted. */
    private boolean echoed;
    /** Whether they have run in the settle under way. */
    private boolean announced;

    Drain(InboxCore core) {
        this.core = core;
        routes = core.routes;
        dispatcher = new Dispatcher(core.intake.reader, core.routes, core.failures, core.profile, core.worker);
        pass = new Pass(core, dispatcher);
        dispatches = new Dispatches(core, dispatcher, pass);
    }

    /**
     * Makes a drain that is a frame by itself.
     *
     * @throws io.tickbus.HandlerException if a handler failed and no {@code onError} took it
     */
    int drainFrame(int limit, long timeoutNanos) {
        return drain(limit, Long.MAX_VALUE, timeoutNanos, false, true);
    }

    /** Makes one drain of an advance. The caller owes {@link #endFrame}. */
    public void drainInStep() {
        drain(Integer.MAX_VALUE, Long.MAX_VALUE, Backoff.FOREVER, false, false);
    }

    /** Makes one drain of a settle. The caller owes {@link #endFrame}. */
    int drainToSettle(long timeoutNanos) {
        return drain(Integer.MAX_VALUE, Long.MAX_VALUE, timeoutNanos, true, false);
    }

    /** Makes a worker's drain, which goes no further than {@code end}. */
    int drainTo(long end) {
        return drain(Integer.MAX_VALUE, end, Backoff.FOREVER, false, true);
    }

    private int drain(int limit, long end, long timeoutNanos, boolean settling, boolean endsFrame) {
        acquire(Thread.currentThread().getId());
        try {
            watch.begin();
            pass.prepare(limit, end, timeoutNanos, settling);
            return drainAlone(settling, endsFrame);
        } finally {
            // Stores and no call, which a stack overflow cannot stop.
            core.failures.unreported = null;
            owner = NOBODY;
            closeDeferred();
        }
    }

    private void acquire(long thread) {
        if (!OWNER.compareAndSet(this, NOBODY, thread)) {
            throw busy();
        }
    }

    private IllegalStateException busy() {
        return new IllegalStateException(
                core + " is already being drained; drain from one thread at a time, and never inside its own handler");
    }

    private int drainAlone(boolean settling, boolean endsFrame) {
        Tap tap = core.tap;
        int taken;
        try {
            taken = pass.run(tap);
            if (taken > 0 && routes.hasAfterDrain()) {
                afterDrain(settling);
            }
        } finally {
            if (tap != null && endsFrame) {
                tap.endFrame();
            }
        }
        if (pass.hasTimeToSpare()) {
            dispatcher.generate();
        }
        if (taken > 0) {
            watch.end(core.name, taken);
        }
        core.failures.throwUnreported(false);
        return taken;
    }

    /**
     * An action that posts gives its inbox another message, and so another drain. Where drains follow each other by
     * themselves, that must end: a settle runs the actions again only if a handler was called, and a worker runs them
     * for what nobody heard, if it came from such actions, only once in a row.
     */
    private void afterDrain(boolean settling) {
        Delivery delivery = dispatcher.delivery();
        if (core.worker) {
            Echoes echoes = core.inboxes.echoes;
            boolean echoedBefore = echoed;
            echoed = !delivery.heard && echoes.mayInclude(core.intake.positionOnBus());
            if (!(echoed && echoedBefore)) {
                echoes.runActions(delivery);
            }
        } else if (delivery.heard || !settling || !announced) {
            announced = settling;
            delivery.afterDrain();
        }
    }

    /** Ends the frame that a settle or an advance made. */
    public void endFrame() {
        announced = false;
        Tap tap = core.tap;
        if (tap != null && !isHeld()) {
            tap.endFrame();
        }
    }

    /** Throws if a drain would. */
    public void checkIdle() {
        if (isHeld()) {
            throw busy();
        }
    }

    /** Runs the handlers of a message now, and tells whether one consumed it. */
    public boolean dispatch(Payload draft) {
        long thread = Thread.currentThread().getId();
        // Before the compare-and-set, which holds up every load after it.
        long version = routes.version();
        Route route = routes.of(draft);
        if (owner == thread) {
            return dispatches.runNested(draft, route, version);
        }
        acquire(thread);
        try {
            return dispatches.runAlone(draft, route, version);
        } finally {
            try {
                OWNER.lazySet(this, NOBODY); // pairs with acquire(); cheaper than the store below
            } catch (Throwable overflow) {
                owner = NOBODY;
            }
            closeDeferred();
        }
    }

    boolean isHeld() {
        return owner != NOBODY;
    }

    boolean isCurrentThread() {
        return owner == Thread.currentThread().getId();
    }

    /**
     * Waits until no other thread runs a handler that was found on the routes before {@code version}. The caller stored
     * that version with a full fence, so a drain that it does not see here sees the version.
     */
    boolean awaitHandlersBefore(long version, long timeoutNanos) {
        return Backoff.awaitWhile(() -> runsHandlerBefore(version), System.nanoTime(), timeoutNanos);
    }

    private boolean runsHandlerBefore(long version) {
        long thread = owner;
        return thread != NOBODY && !isCurrentThread() && pass.acknowledged() < version && !Exits.isExiting(thread);
    }

    /** Leaves the resources of a closed scope for the draining thread to close when it is done. */
    void closeLater(ScopeNode scope) {
        synchronized (core) {
            toClose = Copies.with(Copies.without(toClose, scope), scope);
        }
    }

    private void closeDeferred() {
        if (toClose.length > 0) {
            closeAllDeferred();
        }
    }

    private void closeAllDeferred() {
        while (toClose.length > 0) {
            ScopeNode scope;
            synchronized (core) {
                if (toClose.length == 0) {
                    return;
                }
                scope = toClose[0];
                toClose = Copies.removing(toClose, 0);
            }
            try {
                Closing.close(scope, null, core.bus.closeNanos());
            } catch (RuntimeException | Error failure) {
                core.failures.failedAside(scope, "while its resources were closed", failure);
            }
        }
    }

    long peakBacklog() {
        return pass.peakBacklog();
    }
}
