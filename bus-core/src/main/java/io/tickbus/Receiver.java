package io.tickbus;

import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.Reader;
import io.tickbus.internal.ring.RingChain;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What an inbox and a worker have in common: a place in the ring, and the loop that drives a dispatcher from it. */
final class Receiver {
    static final long UNTIMED = Long.MAX_VALUE;

    private static final int SPINS_BEFORE_YIELDING = 100;
    private static final AtomicIntegerFieldUpdater<Receiver> DRAINING =
            AtomicIntegerFieldUpdater.newUpdater(Receiver.class, "draining");

    private final RingChain chain;
    private final Reader reader;
    private final Changes changes = new Changes();
    private final Dispatcher dispatcher;
    private final @Nullable TopicCounters profile;
    private final Flight.DrainWatch watch = Flight.RECORDER.newDrainWatch();
    private final Consumer<Receiver> onClose;
    private final long origin;

    /** Setting it acquires the routes and the position as the last drain, on whatever thread, released them. */
    @SuppressWarnings("UnusedVariable") // read through DRAINING
    private volatile int draining;

    private volatile long peakBacklog;
    /** Guarded by this. */
    private long serial;

    Receiver(
            String name,
            RingChain chain,
            @Nullable Consumer<HandlerException> onError,
            @Nullable TopicCounters profile,
            Consumer<Receiver> onClose) {
        this.chain = chain;
        this.profile = profile;
        this.onClose = onClose;
        reader = new Reader(name);
        dispatcher = new Dispatcher(reader, changes, onError, profile);
        chain.attach(reader);
        origin = reader.position();
    }

    /**
     * Delivers up to {@code limit} messages, of which at most the bus's capacity are newer than the call.
     *
     * @throws HandlerException if a handler failed and no {@code onError} took it
     */
    int drain(long limit, long timeoutNanos) {
        if (!DRAINING.compareAndSet(this, 0, 1)) {
            throw new IllegalStateException("inbox " + Text.quote(name())
                    + " is already being drained; drain from one thread at a time, and never inside its own handler");
        }
        try {
            return drainAlone(limit, timeoutNanos);
        } finally {
            draining = 0; // a store and no call, which a stack overflow cannot stop
        }
    }

    private int drainAlone(long limit, long timeoutNanos) {
        dispatcher.applyChanges();
        long start = reader.position();
        long claimed = chain.claimed();
        if (claimed == start || reader.isClosed()) {
            return 0;
        }
        watch.begin();
        long startNanos = timeoutNanos == UNTIMED ? 0 : System.nanoTime();
        long end = start + Math.min(limit, claimed - start + chain.capacity());
        for (long position = start; position < Math.min(claimed, end); claimed = chain.claimed()) {
            if (claimed - position > peakBacklog) {
                peakBacklog = claimed - position;
            }
            if (!takeBatch(position + 1, Math.min(claimed, end), startNanos, timeoutNanos)) {
                break;
            }
            position = reader.position();
        }
        int taken = (int) (reader.position() - start);
        if (taken > 0) {
            chain.sweep();
            dispatcher.afterDrain();
        }
        watch.end(name(), taken);
        dispatcher.endDrain();
        return taken;
    }

    /** Takes claimed messages, and tells whether the drain may go on. */
    private boolean takeBatch(long first, long last, long startNanos, long timeoutNanos) {
        for (long sequence = first; sequence <= last; sequence++) {
            Payload slot = reader.peek(sequence);
            if (slot == null && (slot = awaitPublished(sequence, startNanos, timeoutNanos)) == null) {
                return false;
            }
            dispatcher.onEvent(slot, sequence, sequence == last);
            if (dispatcher.hasFailed() || isUp(startNanos, timeoutNanos)) {
                return false;
            }
        }
        return true;
    }

    /** Waits for a poster that is between its claim and its publish. Returns null if closed or out of time. */
    private @Nullable Payload awaitPublished(long sequence, long startNanos, long timeoutNanos) {
        for (int tries = 0; !reader.isClosed() && !isUp(startNanos, timeoutNanos); tries++) {
            Payload slot = reader.peek(sequence);
            if (slot != null) {
                return slot;
            }
            if (tries < SPINS_BEFORE_YIELDING) {
                Thread.onSpinWait();
            } else {
                Thread.yield();
            }
        }
        return null;
    }

    private static boolean isUp(long startNanos, long timeoutNanos) {
        return timeoutNanos != UNTIMED && System.nanoTime() - startNanos >= timeoutNanos;
    }

    /** Tells the draining thread whether a drain has something to do at once, without touching the posters' cursor. */
    boolean isReady() {
        return reader.peek(reader.position() + 1) != null || changes.any();
    }

    /** Returns the last sequence taken. Its handlers may still be running. */
    long position() {
        return reader.position();
    }

    long backlog() {
        long claimed = chain.claimed();
        return Math.max(0, claimed - reader.position());
    }

    String name() {
        return reader.name();
    }

    long nextSerial() {
        return serial++;
    }

    /** Called under this object's lock. */
    void changed(Subscriber subscriber, boolean opening) {
        changes.add(subscriber, opening);
        if (!opening) {
            chain.sleepers().wake(); // or a worker on a quiet bus would keep the route
        }
    }

    boolean isClosed() {
        return reader.isClosed();
    }

    /** Called under this object's lock, after its scopes have closed. Each step may be repeated. */
    void close() {
        chain.detach(reader);
        changes.discard();
        dispatcher.dropRoutes();
        onClose.accept(this);
    }

    BusStats.InboxStats stats() {
        long backlog = backlog();
        return new BusStats.InboxStats(
                name(),
                backlog,
                Math.max(backlog, peakBacklog),
                reader.position() - origin,
                dispatcher.errors(),
                profile == null ? List.of() : profile.snapshot());
    }
}
