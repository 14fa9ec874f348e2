package io.tickbus.internal.inbox;

import io.tickbus.Message;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Reader;
import io.tickbus.internal.ring.Ring;
import io.tickbus.internal.route.Delivery;
import io.tickbus.internal.route.Dispatcher;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.schema.Envelope;
import io.tickbus.internal.spi.Feed;
import io.tickbus.internal.spi.Pilot;
import io.tickbus.internal.spi.Tap;
import io.tickbus.internal.util.Backoff;
import org.jspecify.annotations.Nullable;

/**
 * The loop of a drain, which decides what is taken next and when to stop. Only the draining thread comes here.
 *
 * <p>Kept messages come first. The ring's then go to the {@link Dispatcher} by the stretch, unless the inbox uses
 * something that needs a look at each: a pause, a from-now scope, a siding, a downstream inbox or a profile. Whatever
 * switches one of those on steps the routes' version, which ends the stretch.
 */
final class Pass implements Feed {
    /** Handlers that keep resuming or subscribing for each other must not freeze a frame. */
    private static final int MAX_REQUESTS = 1 << 20;
    /** A settle reads the clock less often while handlers are quick, down to once in this many messages. */
    private static final int MAX_STRIDE = 256;

    private static final long QUICK_NANOS = 20_000;
    /** About what generating a class takes. */
    private static final long SPARE_NANOS = 1_000_000;

    private final InboxCore core;
    private final Intake intake;
    private final Reader reader;
    private final Dispatcher dispatcher;
    private final Delivery delivery;

    /** No handler that was found on the routes before this version is running. */
    private volatile long acknowledged;

    private volatile long peakBacklog;

    private int limit;
    private long end;
    private long timeoutNanos;
    private boolean coarseClock;
    private long startNanos;
    private long lastNanos;
    private int stride;
    private @Nullable Tap tap;
    /** The sequence on the bus of the message that was peeked at. */
    private long peeked;

    Pass(InboxCore core, Dispatcher dispatcher) {
        this.core = core;
        this.dispatcher = dispatcher;
        intake = core.intake;
        reader = intake.reader;
        delivery = dispatcher.delivery();
    }

    void prepare(int limit, long end, long timeoutNanos, boolean coarseClock) {
        this.limit = limit;
        this.end = end;
        this.timeoutNanos = timeoutNanos;
        this.coarseClock = coarseClock;
        startNanos = lastNanos = isTimed() ? System.nanoTime() : 0;
        stride = isTimed() ? 1 : Integer.MAX_VALUE;
        delivery.heard = false;
    }

    /** Returns how many messages it took. */
    int run(@Nullable Tap tap) {
        acknowledge(core.routes.version());
        long start = intake.position();
        try {
            if (tap == null) {
                return takeAsUsual();
            }
            this.tap = tap;
            Pilot pilot = core.pilot;
            tap.beginDrain();
            int taken = pilot == null ? takeAsUsual() : pilot.pass(this);
            tap.endDrain(taken);
            return taken;
        } finally {
            if (tap != null) {
                this.tap = null;
            }
            dispatcher.endPass();
            intake.finish();
            if (intake.position() != start) {
                intake.sweep();
            }
        }
    }

    @Override
    public int takeAsUsual() {
        if (core.closed) {
            return 0;
        }
        intake.awaitSorted(isTimed() ? Backoff.left(startNanos, timeoutNanos) : Backoff.FOREVER);
        long claimed = intake.claimed();
        long last = Math.min(end, claimed + core.bus.chain().capacity());
        long available = available(claimed, last);
        long requests = core.kept.requests();
        int taken = 0;
        while (taken < limit && core.kept.requests() - requests < MAX_REQUESTS) {
            int before = taken;
            boolean keeping = core.kept.anyDue();
            if (keeping) {
                taken += stepKept() ? 1 : 0;
            } else {
                long position = intake.position();
                if (position >= available && position < last) {
                    available = available(intake.claimed(), last);
                }
                int count = (int) Math.min(Math.max(0, available - position), Math.min(limit - taken, stride));
                if (count <= 0 || !takeFromRing(position, count)) {
                    break;
                }
                taken += (int) (intake.position() - position);
            }
            if (mustStop() || ((keeping || taken != before) && isUp() && (taken > 0 || timeoutNanos > 0))) {
                break;
            }
        }
        return taken;
    }

    private long available(long claimed, long last) {
        long backlog = claimed - intake.position();
        if (backlog > peakBacklog) {
            peakBacklog = backlog;
        }
        return Math.min(Math.min(claimed, last), intake.limit());
    }

    /** Takes up to {@code count} claimed messages, perhaps none, and tells whether the drain may go on. */
    private boolean takeFromRing(long position, int count) {
        Ring ring = awaitPublished(position + 1);
        if (ring == null) {
            return false;
        }
        // In this order, since a resume asks for the kept messages first and then ends the pause.
        long version = core.routes.version();
        boolean selective = core.isSelective();
        if (core.kept.anyDue() || core.closed) {
            return true;
        }
        acknowledge(version);
        if (!selective && !Routes.isChanging(version) && intake.allowsBatches() && dispatcher.takesBatches()) {
            dispatcher.onBatch(
                    ring, position + 1, position + count, version, tap == null || tap.seesOnlyForgets() ? null : tap);
            if (intake.position() != position || core.routes.version() != version) {
                return true;
            }
        }
        if (!copyNext()) {
            return false;
        }
        take(version, selective);
        return true;
    }

    /** Waits for a poster that is between its claim and its stamp. Returns null if closed or out of time. */
    private @Nullable Ring awaitPublished(long sequence) {
        Ring ring = reader.ringWith(sequence);
        if (ring == null) {
            intake.finish();
            long start = isTimed() ? startNanos : System.nanoTime();
            while (ring == null && !reader.isClosed() && Backoff.pause(start, timeoutNanos)) {
                acknowledge(core.routes.version());
                ring = reader.ringWith(sequence);
            }
        }
        return ring;
    }

    /** Copies the next message, which may be empty, if it is published and no upstream inbox still has it. */
    private boolean copyNext() {
        long sequence = intake.position() + 1;
        if (!reader.peek(sequence, delivery.message)) {
            return false;
        }
        peeked = intake.onBus(sequence, delivery.message);
        return !core.closed && intake.isClearedOnBus(peeked);
    }

    @Override
    public @Nullable Message<?> peek() {
        while (intake.isReady() && copyNext()) {
            if (!delivery.message.isEmpty()) {
                return delivery.message;
            }
            skip();
        }
        return null;
    }

    @Override
    public void take() {
        long version = core.routes.version();
        acknowledge(version);
        take(version, true);
    }

    private void take(long version, boolean selective) {
        delivery.epoch = core.epochs.of(peeked);
        intake.pass(intake.position() + 1, peeked, delivery.message);
        if (tap != null && !delivery.message.isEmpty()) {
            tap.taken(delivery.message, (int) (core.epochs.newest() - delivery.epoch));
        }
        deliver(version, selective);
        if (intake.hasDownstream()) {
            intake.finish();
        }
    }

    @Override
    public void skip() {
        intake.pass(intake.position() + 1, peeked, delivery.message);
        delivery.message.clear();
        intake.finish();
    }

    @Override
    public void inject(Message<?> message, int marksAhead) {
        long version = core.routes.version();
        acknowledge(version);
        delivery.message.copyFrom(Envelope.contentsOf(message));
        delivery.epoch = core.epochs.newest() - marksAhead;
        deliver(version, true);
    }

    private void deliver(long version, boolean selective) {
        if (!delivery.message.isEmpty() && !delivery.message.has(Header.FORGET)) {
            dispatcher.onMessage(version, selective);
        }
        delivery.message.clear();
    }

    @Override
    public boolean deliverKept() {
        while (core.kept.anyDue()) {
            if (stepKept()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isKeptDue() {
        return core.kept.anyDue();
    }

    @Override
    public boolean stepKept() {
        acknowledge(core.routes.version());
        return core.kept.deliverNext(delivery, tap);
    }

    @Override
    public boolean mustStop() {
        return core.failures.unreported != null || core.closed;
    }

    private boolean isTimed() {
        return timeoutNanos != Backoff.FOREVER;
    }

    private boolean isUp() {
        if (!isTimed()) {
            return false;
        }
        long now = System.nanoTime();
        stride = coarseClock && now - lastNanos < QUICK_NANOS ? Math.min(2 * stride, MAX_STRIDE) : 1;
        lastNanos = now;
        return now - startNanos >= timeoutNanos;
    }

    boolean hasTimeToSpare() {
        return !isTimed() || timeoutNanos - (lastNanos - startNanos) >= SPARE_NANOS;
    }

    /** Says, while no handler runs, that the routes are known to be at {@code version}. */
    void acknowledge(long version) {
        if (acknowledged != version) {
            acknowledged = version; // releases what the handlers did to Drain.awaitHandlersBefore
        }
    }

    long acknowledged() {
        return acknowledged;
    }

    long peakBacklog() {
        return peakBacklog;
    }
}
