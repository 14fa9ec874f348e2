package io.tickbus.internal.inbox;

import io.tickbus.internal.deliver.BatchHandler;
import io.tickbus.internal.ring.Reader;
import io.tickbus.internal.ring.Ring;
import io.tickbus.internal.source.Arrears;
import io.tickbus.internal.source.Requests;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.util.Backoff;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a drain takes next, and when it stops. Only the draining thread comes here.
 *
 * <p>Arrears come first. The source's messages then go to the {@link BatchHandler} by the stretch. A stretch ends when
 * the version of the routes moves, as it does when arrears fall due or the inbox closes.
 */
final class DrainLoop {
    /** Handlers that keep putting each other in arrears must not freeze a frame. */
    private static final int MAX_REQUESTS = 1 << 20;

    /** A settle reads the clock less often while handlers are quick, down to once in this many messages. */
    private static final int MAX_STRIDE = 256;

    private static final long QUICK_NANOS = 20_000;
    /** About what generating a class takes. */
    private static final long SPARE_NANOS = 1_000_000;

    private final InboxCore core;
    private final Source source;
    private final Requests requests;
    private final Arrears arrears;
    private final BatchHandler handler;

    private volatile long peakBacklog;

    private int limit;
    private long end;
    private long timeoutNanos;
    private boolean coarseClock;
    private long startNanos;
    private long lastNanos;
    private int stride;

    DrainLoop(InboxCore core, Arrears arrears) {
        this.core = core;
        this.arrears = arrears;
        source = core.source;
        requests = source.requests;
        handler = new BatchHandler(source.reader, core.delivery);
    }

    void prepare(int limit, long end, long timeoutNanos, boolean coarseClock) {
        this.limit = limit;
        this.end = end;
        this.timeoutNanos = timeoutNanos;
        this.coarseClock = coarseClock;
        startNanos = lastNanos = isTimed() ? System.nanoTime() : 0;
        stride = isTimed() ? 1 : Integer.MAX_VALUE;
        core.delivery.heard = false;
    }

    /** Returns how many messages it took. */
    int run() {
        if (core.isClosed()) {
            return 0;
        }
        source.awaitClaimed(timeLeft());
        source.brake().refresh(timeLeft());
        long claimed = source.claimed();
        long last = Math.min(end, claimed + source.bus().capacity());
        long available = available(claimed, last);
        long requested = requests.made();
        int taken = 0;
        boolean stalled = false;
        while (taken < limit && requests.made() - requested < MAX_REQUESTS) {
            int before = taken;
            boolean paying = requests.anyDue();
            if (paying) {
                if (stalled && !arrears.isReady()) {
                    break;
                }
                stalled = !payNext(true);
                taken += stalled ? 0 : 1;
            } else {
                long position = source.position();
                if (position >= available && position < last) {
                    available = available(source.claimed(), last);
                }
                int count = (int) Math.min(Math.max(0, available - position), Math.min(limit - taken, stride));
                if (count <= 0 || !takeStretch(position, count)) {
                    break;
                }
                taken += (int) (source.position() - position);
            }
            if (mustStop() || ((paying || taken != before) && isUp() && (taken > 0 || timeoutNanos > 0))) {
                break;
            }
        }
        return taken;
    }

    /** Follows a drain's last message, however it ended. {@code start} is where the source stood before. */
    void end(long start) {
        handler.endDrain();
        source.finish();
        if (source.position() != start) {
            source.sweep();
        }
    }

    boolean payNext(boolean braked) {
        source.finish();
        core.lock.acknowledge(core.routes.version());
        return arrears.payNext(braked, timeLeft());
    }

    private long available(long claimed, long last) {
        long position = source.position();
        if (claimed - position > peakBacklog) {
            peakBacklog = claimed - position;
        }
        return claimed <= position ? position : source.limit(Math.min(claimed, last));
    }

    /** Takes up to {@code count} claimed messages, perhaps none, and tells whether the drain may go on. */
    private boolean takeStretch(long position, int count) {
        Ring ring = awaitPublished(position + 1);
        if (ring == null) {
            return false;
        }
        // In this order: a turn that stops wanting the careful way has made its arrears due by then.
        long version = core.routes.version();
        core.delivery.plan.update(version);
        if (!requests.anyDue() && !core.isClosed()) {
            core.lock.acknowledge(version);
            source.beginTaking();
            handler.onBatch(ring, position + 1, position + count, version);
        }
        return true;
    }

    /** Waits for a poster that is between its claim and its stamp. Returns null if closed or out of time. */
    private @Nullable Ring awaitPublished(long sequence) {
        Reader reader = source.reader;
        Ring ring = reader.ringWith(sequence);
        if (ring == null) {
            source.finish();
            long start = isTimed() ? startNanos : System.nanoTime();
            while (ring == null && !reader.isClosed() && Backoff.pause(start, timeoutNanos)) {
                core.lock.acknowledge(core.routes.version());
                ring = reader.ringWith(sequence);
            }
        }
        return ring;
    }

    boolean mustStop() {
        return core.failures.unreported != null || core.isClosed();
    }

    private boolean isTimed() {
        return timeoutNanos != Backoff.FOREVER;
    }

    private long timeLeft() {
        return isTimed() ? Backoff.left(startNanos, timeoutNanos) : Backoff.FOREVER;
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

    long peakBacklog() {
        return peakBacklog;
    }
}
