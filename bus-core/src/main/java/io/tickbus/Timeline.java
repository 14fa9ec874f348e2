package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.internal.inbox.Drain;
import io.tickbus.internal.inbox.InboxCore;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.schema.Envelope;
import io.tickbus.internal.spi.Pilot;
import io.tickbus.internal.spi.SavedTimeline;
import io.tickbus.internal.spi.SavedTimeline.Numbering;
import io.tickbus.internal.spi.SavedTimeline.SavedTimer;
import io.tickbus.internal.timer.Timer;
import io.tickbus.internal.timer.Timers;
import io.tickbus.internal.trace.TimerChains;
import io.tickbus.internal.util.Checks;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Game time, for {@link Draft#postAfter} and {@link Draft#postEvery}. It counts whatever ticks the game gives it, such
 * as frames or microseconds of scaled time, so it pauses and slows down with the game.
 *
 * <p>Any thread may use a timeline, which has a lock of its own. Scheduling, cancelling and firing a timer cost
 * O(log n) and allocate only when more are pending than ever before. No cancel recalls a message already posted.
 *
 * <p>A game that makes the same calls on a new bus gets the same IDs. An ID means nothing to the bus's other timelines.
 *
 * <p>At most 4,194,303 timers can be pending. Among equal deadlines, a repeating timer keeps the place that it was
 * first given. One {@link #advance(long)} fires repeating timers at most 524,288 times, or twice the bus's
 * {@code maxCapacity} if that is more, and one {@link #advance(long, Inbox)} fires at most 16,777,216 timers. Past that
 * it throws {@link BusFullException}, and the next call goes on from there.
 */
public final class Timeline implements AutoCloseable {
    /** A bus that nobody reads never fills, so a jump over countless periods needs a limit of its own. */
    private static final int MIN_REPEAT_LIMIT = 1 << 19;

    /** In step nothing piles up, so the limit only keeps a jump from never ending. */
    private static final int STEP_LIMIT = 1 << 24;

    private final Object lock = new Object();
    final Poster poster;
    private final int repeatLimit;
    private final AtomicLong idRanges;
    private final @Nullable TimerChains chains;
    private Timers timers;
    private boolean closed;
    /** What the advance under way is to throw when it has fired the rest. */
    private @Nullable IllegalStateException refusal;

    private volatile long now;
    /** All the ticks given so far. An advance in step moves {@link #now} towards it. */
    private long goal;

    private volatile boolean stepping;
    /** Whether an advance in step has posted a timer, whose handlers may schedule more. */
    private volatile boolean firing;

    Timeline(Poster poster, AtomicLong idRanges) {
        this.poster = poster;
        this.idRanges = idRanges;
        chains = poster.tracer == null ? null : new TimerChains(poster.tracer);
        timers = newTimers();
        this.repeatLimit = Math.max(MIN_REPEAT_LIMIT, 2 * poster.chain.maxCapacity());
    }

    /** Recordings hold IDs, so opening, closing and loading a timeline must each go on taking one range. */
    private Timers newTimers() {
        return new Timers(idRanges.incrementAndGet());
    }

    /**
     * Moves time on in step with an inbox. It drains the inbox and then, for each due timer in order, moves {@link #now}
     * to its deadline, posts it and drains again. So a timer that an earlier message cancels does not fire, a cooldown
     * that its handler arms again keeps its pace at any frame rate, and a long jump does not flood the inbox. A timer
     * that such a handler schedules with 0 ticks waits for the next advance.
     *
     * <p>If a drain or a post throws, the remaining ticks are owed: the next call, even with 0 ticks, resumes.
     *
     * @throws IllegalStateException if the inbox is being drained or the timeline advanced in step; nothing changes
     * @throws HandlerException as a drain does
     */
    public void advance(long ticks, Inbox inbox) {
        InboxCore core = InboxCore.of(Checks.given(inbox, "inbox"));
        core.checkIsOf(poster.chain);
        Drain drain = core.drain();
        drain.checkIdle();
        synchronized (lock) {
            if (stepping) {
                throw new IllegalStateException(
                        "this timeline is already being advanced in step; advance it from one place at a time");
            }
            begin(ticks);
            stepping = true;
        }
        try {
            int fired = 0;
            do {
                drain.drainInStep();
            } while (fireNext(fired++) || owesPass(core));
        } finally {
            firing = false;
            stepping = false;
            drain.endFrame();
        }
    }

    /** A replay may have inputs left in this frame, if the game's timers have changed since it was recorded. */
    private static boolean owesPass(InboxCore core) {
        Pilot pilot = core.tapping.pilot();
        return pilot != null && pilot.owesPass();
    }

    private boolean fireNext(int fired) {
        synchronized (lock) {
            Timer due = timers.firstDue(goal);
            if (due == null) {
                now = goal;
                throwRefusal();
                return false;
            }
            if (fired == STEP_LIMIT) {
                throw stillBehind(fired);
            }
            now = Math.max(now, due.deadline());
            firing = true;
            fire(due);
            return true;
        }
    }

    /**
     * Moves time on and posts what has come due: by deadline, and equal deadlines in the order scheduled. A repeating
     * timer fires once for each period that has passed. The cost goes by the timers due, not by the ticks.
     *
     * @throws BusFullException with {@link #now} already moved; the next call, even with 0 ticks, resumes
     * @throws BusClosedException if a timer is due on a closed bus
     * @throws IllegalStateException after the rest have fired, the first time that a timer is skipped because it would
     *     {@linkplain Draft#retain retain} one value too many
     */
    public void advance(long ticks) {
        synchronized (lock) {
            begin(ticks);
            now = goal;
            int repeats = 0;
            for (Timer due = timers.firstDue(goal); due != null; due = timers.firstDue(goal)) {
                if (fire(due) && ++repeats == repeatLimit) {
                    throw stillBehind(repeats);
                }
            }
            throwRefusal();
        }
    }

    private void begin(long ticks) {
        long time = after(goal, ticks, "ticks");
        timers.unpark(now);
        goal = time;
    }

    /** Posts the earliest timer, and tells whether it is due again. */
    private boolean fire(Timer due) {
        if (!due.posted) {
            if (!poster.hasKeyFor(due, 0)) {
                skip(due);
                return timers.fired(goal);
            }
            if (chains != null) {
                chains.fire(due);
            }
            poster.publish(due, null, 1);
            due.posted = true;
        }
        poster.posted(due);
        return timers.fired(goal);
    }

    /** Unlike a full bus, the limit of retained values does not pass by itself, so it must not hold up the other timers. */
    private void skip(Timer due) {
        if (!due.skipped && refusal == null) {
            refusal = Poster.pastKeyLimit(due, ", so timers that would are skipped");
        }
        due.skipped = true;
    }

    private void throwRefusal() {
        IllegalStateException refused = refusal;
        refusal = null;
        if (refused != null) {
            throw refused;
        }
    }

    private BusFullException stillBehind(int firings) {
        return poster.full("the bus is full: repeating timers fired " + firings + " times in one advance, to " + goal
                + ", and are still behind; advance by fewer ticks, lengthen the period, or cancel them");
    }

    /** Returns the ticks advanced so far; in the handler of a timer that fires in step, its deadline. */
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

    /**
     * Lists the pending timers in the order scheduled, to save them. Scheduling each again in that order, with {@link
     * Publisher#beginCopy}, fires the same messages in the same order.
     */
    @CheckReturnValue
    public List<Pending> timers() {
        synchronized (lock) {
            return timers.all().stream().map(timer -> new Pending(timer, now)).collect(Collectors.toUnmodifiableList());
        }
    }

    /** Cancels every timer. Scheduling and advancing throw {@link IllegalStateException} from then on. */
    @Override
    public void close() {
        synchronized (lock) {
            timers = newTimers();
            closed = true;
        }
        poster.owners.release(this);
    }

    long schedule(Poster from, Payload message, long delay, long period, boolean repeat) {
        checkIsOf(from);
        if (repeat && period < 1) {
            throw new IllegalArgumentException("period " + period + " is not positive; pass 1 or more ticks");
        }
        poster.checkOpen();
        synchronized (lock) {
            long deadline = after(now, delay, repeat && delay == period ? "period" : "delay");
            checkRoomIn(timers);
            long id = delay == 0 && firing ? timers.addParked(message, period) : timers.add(message, deadline, period);
            if (chains != null) {
                chains.set(id);
            }
            return id;
        }
    }

    private void checkIsOf(Poster from) {
        if (from != poster) {
            throw new IllegalArgumentException(
                    "this timeline belongs to another bus; use one from newTimeline() of the bus that began the draft");
        }
    }

    private static void checkRoomIn(Timers timers) {
        if (timers.pending() == Timers.MAX_PENDING) {
            throw new IllegalStateException("this timeline is at its limit of " + Timers.MAX_PENDING
                    + " timers; advance it, cancel some, or use a second timeline");
        }
    }

    private long after(long time, long ticks, String what) {
        if (closed) {
            throw new IllegalStateException("this timeline is closed; make another by bus.newTimeline()");
        }
        if (Checks.notNegative(ticks, what) > Long.MAX_VALUE - time) {
            throw new IllegalArgumentException(what + " " + ticks + " overflows a timeline that is at " + time
                    + "; pass at most " + (Long.MAX_VALUE - time));
        }
        return time + ticks;
    }

    boolean isClosed() {
        synchronized (lock) {
            return closed;
        }
    }

    SavedTimeline save(boolean exactly) {
        synchronized (lock) {
            List<SavedTimer> saved = new ArrayList<>();
            for (Timer timer : timers.all()) {
                long remaining = exactly ? timer.deadlineOnceUnparked(now) - now : Math.max(0, timer.deadline() - now);
                saved.add(new SavedTimer(timer.id(), Envelope.copyOf(timer), remaining, timer.period()));
            }
            return new SavedTimeline(
                    this, now, saved, exactly ? new Numbering(goal - now, timers.serial(), timers.spares()) : null);
        }
    }

    /** Builds saved timers aside, for {@link #replace}, and gives their new IDs. */
    Timers prepare(Poster from, SavedTimeline saved, long[] ids) {
        checkIsOf(from);
        Timers loaded = newTimers();
        Numbering numbering = saved.numbering();
        synchronized (lock) {
            long time = after(0, saved.now(), "time");
            if (numbering != null) {
                loaded.renumber(ids.length + numbering.spares().size(), numbering.serial(), numbering.spares());
            }
            for (SavedTimer timer : saved.timers()) {
                checkRoomIn(loaded);
                Payload message = Envelope.contentsOf(timer.message());
                ids[loaded.pending()] = numbering == null
                        ? loaded.add(
                                message,
                                after(time, timer.remaining(), "delay"),
                                Checks.notNegative(timer.period(), "period"))
                        : loaded.addAs(timer.id(), message, time + timer.remaining(), timer.period());
            }
        }
        return loaded;
    }

    void replace(SavedTimeline saved, Timers loaded) {
        Numbering numbering = saved.numbering();
        synchronized (lock) {
            if (!closed) {
                if (chains != null) {
                    chains.clear();
                }
                timers = loaded;
                goal = saved.now() + (numbering == null ? 0 : numbering.owed());
                now = saved.now();
            }
        }
    }

    /** A timer as {@link #timers} found it. It does not change. */
    public static final class Pending {
        private final long id;
        private final Message<?> message;
        private final long remaining;
        private final long period;

        private Pending(Timer timer, long now) {
            id = timer.id();
            message = Envelope.copyOf(timer);
            remaining = Math.max(0, timer.deadline() - now);
            period = timer.period();
        }

        /** Returns its ID, as {@link Timeline#cancel} takes it. */
        public long id() {
            return id;
        }

        /** Returns a copy of the message that it posts. */
        public Message<?> message() {
            return message;
        }

        /** Returns the ticks until it next fires. */
        public long remaining() {
            return remaining;
        }

        /** Returns the ticks between its firings, or 0 if it fires once. */
        public long period() {
            return period;
        }

        @Override
        public String toString() {
            return message + " in " + remaining + (period == 0 ? "" : ", then every " + period);
        }
    }
}
