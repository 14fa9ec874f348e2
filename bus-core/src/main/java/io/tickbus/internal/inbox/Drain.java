package io.tickbus.internal.inbox;

import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.DispatchStack;
import io.tickbus.internal.deliver.Plan;
import io.tickbus.internal.monitor.Flight;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.route.Route;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.spi.Pilot;
import io.tickbus.internal.util.Backoff;
import io.tickbus.internal.util.Threads;

/**
 * What the holder of an inbox's {@link DrainLock} does with it. A drain is the {@link DrainLoop} and then the afterDrain
 * actions, and a dispatch is one message out of turn. A frame is one drain, or all those of a settle or an advance.
 */
public final class Drain {
    private static final int PREALLOCATED_DISPATCHES = 8;

    private final InboxCore core;
    private final Routes routes;
    private final DrainLock lock;
    private final Plan plan;
    private final DrainLoop loop;
    private final PilotedLoop piloted;
    private final DispatchStack dispatches;
    private final Flight.DrainWatch watch = Flight.RECORDER.newDrainWatch();

    /** Whether the afterDrain actions last ran for nothing but what such actions may have posted. */
    private boolean echoed;

    // Of the frame under way: whether those actions have run, whether a class has been made, and which turns know of
    // it.
    private boolean announced;
    private boolean compiled;
    private int turnsInFrame;

    Drain(InboxCore core) {
        this.core = core;
        routes = core.routes;
        lock = core.lock;
        plan = core.delivery.plan;
        loop = new DrainLoop(core, core.keeper.repayment);
        piloted = new PilotedLoop(core, loop);
        dispatches = new DispatchStack(
                core, core.source, core.delivery, core.worker ? 1 : PREALLOCATED_DISPATCHES, lock::acknowledge);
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
        lock.acquire(Threads.numberOf(Thread.currentThread()));
        try {
            watch.begin();
            loop.prepare(limit, end, timeoutNanos, settling);
            piloted.wholeFrame = endsFrame;
            return drainAlone(settling, endsFrame);
        } finally {
            core.failures.unreported = null;
            lock.unnumbered = null;
            lock.holder = DrainLock.NOBODY;
            lock.closeDeferred();
            core.cancelNextIfDry();
        }
    }

    private int drainAlone(boolean settling, boolean endsFrame) {
        boolean mayCompile = !compiled;
        int taken;
        try {
            taken = takeMessages();
            if (taken > 0 && routes.afterDrain() != null) {
                afterDrain(settling);
            }
        } finally {
            if (endsFrame) {
                closeFrame();
            }
        }
        if (mayCompile && loop.hasTimeToSpare() && core.lists.compileOne()) {
            compiled = !endsFrame;
        }
        if (taken > 0) {
            watch.end(core.name, taken);
        }
        core.failures.throwUnreported(false);
        return taken;
    }

    private int takeMessages() {
        long version = routes.version();
        lock.acknowledge(version);
        long start = core.source.position();
        try {
            int turns = plan.beginDrain(version);
            turnsInFrame |= turns;
            Pilot pilot = core.tapping.pilotOfDrain();
            int taken = pilot == null ? loop.run() : pilot.pass(piloted);
            plan.endDrain(turns, taken);
            return taken;
        } finally {
            loop.end(start);
        }
    }

    /**
     * An action that posts gives its inbox another message, and so another drain. Where drains follow each other by
     * themselves, that must end: a settle runs the actions again only if a handler was called, and a worker runs them
     * for what nobody heard, if it came from such actions, only once in a row.
     */
    private void afterDrain(boolean settling) {
        Delivery delivery = core.delivery;
        if (core.worker) {
            Echoes echoes = core.inboxes.echoes;
            boolean echoedBefore = echoed;
            echoed = !delivery.heard && echoes.mayInclude(core.source.positionOnBus());
            if (!(echoed && echoedBefore)) {
                echoes.runActions(delivery);
            }
        } else if (delivery.heard || !settling || !announced) {
            announced |= settling;
            delivery.afterDrain();
        }
    }

    /** Ends the frame that a settle or an advance made. */
    public void endFrame() {
        announced = false;
        if (!lock.isHeld()) {
            closeFrame();
        }
    }

    private void closeFrame() {
        int turns = turnsInFrame;
        compiled = false;
        turnsInFrame = 0;
        plan.endFrame(turns);
    }

    /** Throws if a drain would. */
    public void checkIdle() {
        if (lock.isHeld()) {
            throw lock.busy();
        }
    }

    /**
     * Runs the handlers of a message now, and tells whether one consumed it.
     *
     * @param thread the {@linkplain Threads#numberOf number} of the calling thread, which its draft already knows
     */
    public boolean dispatch(Payload draft, long thread) {
        DrainLock right = lock;
        // Before the compare-and-set, which holds up every load after it.
        long version = routes.version();
        Route route = Routes.of(routes.table(), draft.header & ~Header.SPENT);
        if (right.isHeldByCaller(thread)) {
            return dispatches.runNested(draft, route, version);
        }
        right.acquire(thread);
        try {
            return dispatches.runAlone(draft, route, version);
        } finally {
            boolean released;
            try {
                released = right.tryReleaseWithNoFence();
            } catch (Throwable overflow) {
                released = false;
            }
            if (!released) {
                right.unnumbered = null;
                right.holder = DrainLock.NOBODY;
            }
            right.closeDeferred();
        }
    }

    long peakBacklog() {
        return loop.peakBacklog();
    }
}
