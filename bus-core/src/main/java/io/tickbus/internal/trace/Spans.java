package io.tickbus.internal.trace;

import io.tickbus.Handler;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.Handling;
import io.tickbus.internal.deliver.Turn;
import io.tickbus.internal.deliver.Witness;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.spi.Traced;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The turn that notes when an inbox's drains and messages begin and end, in a ring of its own. It also numbers the
 * messages that come past no poster: those that are dispatched, and those that a replay takes from its file.
 */
public final class Spans implements Turn, Witness.Drainer {
    // The longs of a span. A message's first is its number, and a drain's is the complement of its two backlogs.
    private static final int WHAT = 0;
    private static final int START = 1;
    private static final int END = 2;
    private static final int LONGS = 3;

    private static final long UNENDED = Long.MIN_VALUE;
    private static final long NO_SPAN = -1;

    /** A drain of this many messages can afford to read the clock at both ends. */
    private static final int LONG_DRAIN = 16;

    /** That of the thread which drains or dispatches. */
    private Lane lane;

    private final Tracer tracer;
    private final String inbox;
    private final boolean worker;
    private final long[] spans;
    private final Lane[] lanes;
    private final int mask;

    /** How many spans have begun. Other threads read it between fences. */
    private long begun;
    /** From this span on, all of {@link #lanes} are {@link #lane} already. */
    private long sameLaneFrom;

    /** Null once the inbox has closed, since its rings hold users' objects. */
    private volatile @Nullable Source source;

    private long newestMessage = Tracer.NO_MESSAGE;
    private long drain = NO_SPAN;
    private long foundBacklog;

    Spans(Tracer tracer, String inbox, boolean worker, Source source, int size, Lane lane) {
        this.tracer = tracer;
        this.inbox = inbox;
        this.worker = worker;
        this.source = source;
        this.lane = lane;
        spans = new long[size * LONGS];
        mask = size - 1;
        lanes = new Lane[size];
        Arrays.fill(lanes, lane);
    }

    /** Returns what the inbox is to call in place of a handler. */
    public Handler<Object> witness(Handler<Object> handler) {
        return new Witness(handler, tracer.handlers.numberOf(handler), this);
    }

    @Override
    public Handling handling() {
        return lane;
    }

    @Override
    public Interest interest() {
        return Interest.MESSAGES;
    }

    @Override
    public void beginDrain() {
        findLane();
        drain = NO_SPAN;
    }

    @SuppressWarnings("ReferenceEquality") // a store of a reference costs more than the test
    private void findLane() {
        Lane mine = tracer.lane();
        if (lane != mine) {
            lane = mine;
            sameLaneFrom = begun + lanes.length;
        }
    }

    @Override
    public void begin(Delivery delivery) {
        if (delivery.cause != Delivery.Cause.TAKEN || drain == NO_SPAN) {
            prepare(delivery);
        }
        long number = delivery.message.traceNumber();
        newestMessage = Math.max(newestMessage, number);
        delivery.mark = open(number, lane.nextTime());
    }

    private void prepare(Delivery delivery) {
        if (delivery.cause == Delivery.Cause.DISPATCHED) {
            findLane();
            tracer.note(delivery.message, lane, Posts.DISPATCHED, lane.cause, lane.handler, null);
            return;
        }
        // Only now, since an idle worker makes countless drains that take nothing.
        if (drain == NO_SPAN) {
            long backlog = backlog() + (delivery.cause == Delivery.Cause.TAKEN ? 1 : 0);
            foundBacklog = backlog;
            drain = open(backlogs(backlog, backlog), worker || backlog >= LONG_DRAIN ? lane.exactTime() : lane.time());
        }
        if (delivery.cause == Delivery.Cause.INJECTED || !delivery.message.has(Header.TRACED)) {
            tracer.note(delivery.message, lane, Posts.REPLAYED, Tracer.NO_MESSAGE, HandlerNames.NONE, null);
        }
    }

    private long backlog() {
        Source open = source;
        return open == null ? 0 : open.knownBacklog();
    }

    /** Packs the backlog that a drain found and the one that it left. */
    private static long backlogs(long found, long left) {
        return ~(Math.min(found, Integer.MAX_VALUE) << Integer.SIZE | Math.min(left, Integer.MAX_VALUE));
    }

    private long open(long what, long time) {
        long span = begun;
        int index = (int) span & mask;
        spans[index * LONGS + WHAT] = what;
        spans[index * LONGS + START] = time;
        spans[index * LONGS + END] = UNENDED;
        if (span < sameLaneFrom) {
            lanes[index] = lane;
        }
        VarHandle.storeStoreFence(); // releases the span to copy()
        begun = span + 1;
        VarHandle.storeStoreFence(); // and tells it of the next one before that overwrites anything
        return span;
    }

    @Override
    public void end(Delivery delivery) {
        put(delivery.mark, END, lane.time());
    }

    private void put(long span, int place, long value) {
        if (begun - 1 - span <= mask) {
            spans[((int) span & mask) * LONGS + place] = value;
        }
    }

    @Override
    public void endDrain(int taken) {
        if (drain != NO_SPAN) {
            put(drain, WHAT, backlogs(foundBacklog, backlog()));
            put(drain, END, taken >= LONG_DRAIN ? lane.exactTime() : lane.time());
            drain = NO_SPAN;
        }
    }

    /** Follows the closing of the inbox. */
    public void close() {
        source = null;
    }

    /** Tells whether the inbox has closed, and all that it handled is forgotten. */
    boolean isObsolete() {
        Source open = source;
        return (open == null || open.reader.isClosed()) && tracer.nextNumber() - newestMessage > tracer.remembered;
    }

    /** Returns its spans in the order begun. Any thread may call this. Those under way end at {@code now}. */
    List<Traced.Span> copy(long now) {
        long end = begun;
        VarHandle.acquireFence(); // pairs with the first fence in open()
        long first = Math.max(0, end - lanes.length);
        List<Traced.Span> copies = new ArrayList<>();
        for (long span = first; span < end; span++) {
            int index = (int) span & (lanes.length - 1);
            long what = spans[index * LONGS + WHAT];
            long start = spans[index * LONGS + START];
            long ended = spans[index * LONGS + END];
            Lane thread = lanes[index];
            VarHandle.acquireFence(); // pairs with the second
            if (begun - span < lanes.length) {
                copies.add(new Traced.Span(
                        inbox,
                        new Traced.Track(thread.threadId, thread.name),
                        start - tracer.startTime,
                        (ended == UNENDED ? Math.max(start, now) : ended) - tracer.startTime,
                        what < 0 ? Traced.NO_MESSAGE : what - tracer.firstNumber,
                        what < 0 ? ~what >>> Integer.SIZE : 0,
                        what < 0 ? (int) ~what : 0));
            }
        }
        return copies;
    }
}
