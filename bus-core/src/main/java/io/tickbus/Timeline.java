package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.timer.Timer;
import io.tickbus.internal.timer.Timers;

/**
 * Game time, for {@link Draft#postAfter} and {@link Draft#postEvery}. It counts whatever ticks the game gives it, such
 * as frames or microseconds of scaled time, so it pauses and slows down with the game.
 *
 * <p>Any thread may use a timeline, which has a lock of its own. Scheduling, cancelling and firing a timer cost
 * O(log n) and allocate only when more are pending than ever before. No cancel recalls a message already posted.
 */
public final class Timeline implements AutoCloseable {
    /** A bus that nobody reads never fills, so a jump over countless periods needs a limit of its own. */
    private static final int MIN_REPEAT_LIMIT = 1 << 19;

    private final Object lock = new Object();
    private final Poster poster;
    private final int repeatLimit;
    private Timers timers = new Timers();
    private boolean closed;
    private volatile long now;

    Timeline(Poster poster, int maxCapacity) {
        this.poster = poster;
        this.repeatLimit = Math.max(MIN_REPEAT_LIMIT, 2 * maxCapacity);
    }

    /**
     * Moves time on and posts what has come due: by deadline, and equal deadlines in the order scheduled. A repeating
     * timer fires once for each period that has passed. The cost goes by the timers due, not by the ticks.
     *
     * @throws BusFullException with {@link #now} already moved; the next call, even with 0 ticks, resumes
     * @throws BusClosedException if a timer is due on a closed bus
     */
    public void advance(long ticks) {
        synchronized (lock) {
            long time = after(ticks, "ticks");
            now = time;
            int repeats = 0;
            for (Timer due = timers.firstDue(time); due != null; due = timers.firstDue(time)) {
                if (!due.posted) {
                    poster.publish(due);
                    due.posted = true;
                    poster.posted(due);
                }
                if (timers.fired(time) && ++repeats == repeatLimit) {
                    throw poster.full("the bus is full: repeating timers fired " + repeats
                            + " times in one advance, to " + time
                            + ", and are still behind; advance by fewer ticks, lengthen the period, or cancel them");
                }
            }
        }
    }

    /** Returns the ticks given to {@link #advance} so far. */
    @CheckReturnValue
    public long now() {
        return now;
    }

    /** Returns the ticks until a timer next fires, or -1 if it has ended or is not this timeline's. */
    @CheckReturnValue
    public long remaining(long timer) {
        synchronized (lock) {
            long deadline = timers.deadline(timer);
            return deadline < 0 ? -1 : Math.max(0, deadline - now);
        }
    }

    /** Cancels a timer, and tells whether it was pending. A stale ID cancels nothing. */
    public boolean cancel(long timer) {
        synchronized (lock) {
            return timers.cancel(timer);
        }
    }

    /** Cancels the timers whose message goes {@linkplain Draft#to to} {@code target}, and returns how many. */
    public int cancelTarget(long target) {
        synchronized (lock) {
            return timers.cancelTarget(target);
        }
    }

    /** Returns the number of timers that have yet to fire, or repeat. */
    @CheckReturnValue
    public int pending() {
        synchronized (lock) {
            return timers.pending();
        }
    }

    /** Cancels every timer. Scheduling and advancing throw {@link IllegalStateException} from then on. */
    @Override
    public void close() {
        synchronized (lock) {
            closed = true;
            timers = new Timers();
        }
    }

    long schedule(Poster from, Payload message, long ticks, boolean repeat) {
        if (from != poster) {
            throw new IllegalArgumentException(
                    "this timeline belongs to another bus; use one from newTimeline() of the bus that began the draft");
        }
        if (repeat && ticks < 1) {
            throw new IllegalArgumentException("period " + ticks + " is not positive; pass 1 or more ticks");
        }
        poster.checkOpen();
        synchronized (lock) {
            long deadline = after(ticks, repeat ? "period" : "delay");
            if (timers.pending() == Timers.MAX_PENDING) {
                throw new IllegalStateException("this timeline is at its limit of " + Timers.MAX_PENDING
                        + " timers; advance it, cancel some, or use a second timeline");
            }
            return timers.add(message, deadline, repeat ? ticks : 0);
        }
    }

    private long after(long ticks, String what) {
        if (closed) {
            throw new IllegalStateException("this timeline is closed; make another by bus.newTimeline()");
        }
        if (Checks.notNegative(ticks, what) > Long.MAX_VALUE - now) {
            throw new IllegalArgumentException(what + " " + ticks + " overflows a timeline that is at " + now
                    + "; pass at most " + (Long.MAX_VALUE - now));
        }
        return now + ticks;
    }
}
