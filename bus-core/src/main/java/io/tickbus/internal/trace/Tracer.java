package io.tickbus.internal.trace;

import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.util.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one bus remembers of its last messages. Any thread may call this. */
public final class Tracer {
    /** The most messages that a bus can remember. */
    public static final int MAX_MESSAGES = 1 << 20;

    public static final long NO_MESSAGE = 0;

    /** Each bus numbers from a start of its own, so that another's message is not taken for one of its own. */
    private static final int NUMBER_BITS = 48;

    private static final int STARTS = (1 << (Long.SIZE - 1 - NUMBER_BITS)) - 1;
    private static final AtomicLong BUSES = new AtomicLong();

    final int remembered;
    final long firstNumber = (BUSES.getAndIncrement() % STARTS + 1) << NUMBER_BITS;
    final long startTime = System.nanoTime();
    final HandlerNames handlers = new HandlerNames();
    final Ticker ticker = new Ticker();
    final Posts posts;

    private final AtomicLong next = new AtomicLong(firstNumber);

    private final Supplier<Lane> lanes;

    /** Spares the thread that built the bus the look-up. */
    private final Lane creatorsLane;

    /** Guarded by itself. A closed inbox stays until its messages are forgotten. */
    private final List<Spans> inboxes = new ArrayList<>();

    /**
     * Starts a thread, which {@link #close} ends.
     *
     * @param lanes finds the calling thread's lane, which the bus keeps for it once it is {@linkplain #newLane made}
     */
    public Tracer(int remembered, Supplier<Lane> lanes, ThreadFactory threads) {
        this.remembered = remembered;
        this.lanes = lanes;
        Lane lane = new Lane(Thread.currentThread(), ticker);
        creatorsLane = lane;
        posts = new Posts(Integer.highestOneBit(2 * remembered - 1), lane);
        // A class whose initialiser overflows the stack is broken for good, so none is left for a handler to load.
        new SavedChain(lane).copy(this, NO_MESSAGE, 0);
        ticker.start(this, threads);
    }

    /** Returns the calling thread's. */
    public Lane lane() {
        return isOnCreator() ? creatorsLane : lanes.get();
    }

    /** Makes the calling thread's. */
    public Lane newLane() {
        return isOnCreator() ? creatorsLane : new Lane(Thread.currentThread(), ticker);
    }

    private boolean isOnCreator() {
        long number = Threads.numberOf(Thread.currentThread());
        return number == creatorsLane.threadNumber && number != Threads.UNNUMBERED;
    }

    /** Gives a message its number, with what this thread is handling as its cause. */
    public void posting(Payload message) {
        posting(message, lane());
    }

    /** The same, for a caller that has kept this thread's {@link #lane}. */
    public void posting(Payload message, Lane lane) {
        note(message, lane, Posts.POSTED, lane.cause, lane.handler, null);
    }

    /** Returns the number of a message with no target, which is posted with no draft. */
    public long posting(int header) {
        Lane lane = lane();
        return note(header, 0, lane, Posts.POSTED, lane.cause, lane.handler, null);
    }

    /** Takes back the number of a message that found the bus full, so that a loop of retries pushes nothing out. */
    public void refused(Payload message) {
        long number = message.traceNumber();
        if (remembers(number)) {
            posts.remove(number);
            next.compareAndSet(number + 1, number);
        }
    }

    void note(Payload message, Lane lane, int way, long cause, int handler, @Nullable SavedChain saved) {
        message.putTraceNumber(note(message.header, message.targetId(), lane, way, cause, handler, saved));
    }

    private long note(
            int header, long target, Lane lane, int way, long cause, int handler, @Nullable SavedChain saved) {
        long time = lane.time();
        long number = next.getAndIncrement();
        posts.put(number, header, target, lane, time, way, cause, handler, saved);
        return number;
    }

    /** Tells whether it is one of the last n messages. The caller asks {@link Posts#holds} once it has read. */
    boolean remembers(long number) {
        return next.get() - number <= remembered && posts.holds(number);
    }

    /** Tells whether a post may still be read of this message or, if it was {@link #refused}, of one before it. */
    boolean mayHold(long number) {
        return number != NO_MESSAGE && (next.get() - number <= posts.size() || posts.holds(number));
    }

    long nextNumber() {
        return next.get();
    }

    /** Makes the turn of a new inbox. */
    public Spans open(String inbox, boolean worker, Source source) {
        Spans spans = new Spans(this, inbox, worker, source, 2 * posts.size(), creatorsLane);
        synchronized (inboxes) {
            inboxes.removeIf(Spans::isObsolete);
            inboxes.add(spans);
        }
        return spans;
    }

    List<Spans> inboxes() {
        synchronized (inboxes) {
            return new ArrayList<>(inboxes);
        }
    }

    /** Ends its thread. It still remembers, and goes on tracing what is drained. */
    public void close() {
        ticker.stopped = true;
    }
}
