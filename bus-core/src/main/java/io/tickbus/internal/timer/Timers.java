package io.tickbus.internal.timer;

import io.tickbus.internal.ring.Payload;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Pooled timers, found by deadline, by ID or by target.
 *
 * <p>An ID is a serial number above the timer's index in the pool. So IDs sort in the order scheduled, a stale one
 * differs from its successor's, and none is 0, because index 0 is left unused to mean "no timer".
 */
public final class Timers {
    private static final int INDEX_BITS = 22;
    private static final int NONE = 0;

    /** The most timers that can be pending, and the mask of the index in an ID. */
    public static final int MAX_PENDING = (1 << INDEX_BITS) - 1;

    private static final AtomicLong SCATTER = new AtomicLong();

    private final TimerHeap heap = new TimerHeap();
    private final Long2LongHashMap newestByTarget = new Long2LongHashMap(NONE);
    private Timer[] pool = {};
    private int created;
    private int free = NONE;
    /** Starts far from that of any other instance, so that another timeline's IDs are stale here. */
    private long serial = SCATTER.addAndGet(0x9E3779B97F4A7C15L) >>> (INDEX_BITS + 2);

    private static final class Timer extends Payload {
        long id;
        long period;
        /** The neighbours among the timers of one target; {@code older} also chains the free timers. */
        int newer;

        int older;
    }

    public Timers() {}

    public int pending() {
        return heap.size();
    }

    /** Schedules a copy of {@code message}, to repeat if {@code period} is not 0, and returns its ID. */
    public long add(Payload message, long deadline, long period) {
        if (free == NONE) {
            createTimer();
        }
        int index = free;
        Timer timer = pool[index];
        timer.copyFrom(message);
        timer.period = period;
        long id = (++serial << INDEX_BITS) | index;
        // A timer that a stack overflow stops half way is never given an ID, and is passed over from then on.
        int older = message.isTargeted() ? (int) newestByTarget.put(message.targetId(), index) : NONE;
        free = timer.older;
        timer.newer = NONE;
        timer.older = older;
        if (older != NONE) {
            pool[older].newer = index;
        }
        heap.add(id, deadline);
        timer.id = id;
        return id;
    }

    private void createTimer() {
        int index = created + 1;
        if (index >= pool.length) {
            int length = Math.max(16, 2 * pool.length);
            heap.reserve(length);
            pool = Arrays.copyOf(pool, length);
        }
        pool[index] = new Timer();
        created = index;
        free = index;
    }

    /** Returns the deadline of a timer, or -1 if its ID is stale. */
    public long deadline(long id) {
        return isPending(id) ? heap.deadline(indexOf(id)) : -1;
    }

    public boolean cancel(long id) {
        boolean pending = isPending(id);
        if (pending) {
            remove(indexOf(id));
        }
        return pending;
    }

    public int cancelTarget(long target) {
        int cancelled = 0;
        for (int index = (int) newestByTarget.get(target); index != NONE; ) {
            Timer timer = pool[index];
            index = timer.older;
            if (cancel(timer.id)) {
                cancelled++;
            }
        }
        return cancelled;
    }

    /** Returns the message of the earliest timer, if that is due at {@code now}. */
    public @Nullable Payload firstDue(long now) {
        return heap.anyDue(now) ? pool[heap.firstIndex()] : null;
    }

    /**
     * Ends the earliest timer or moves it on by its period.
     *
     * @return true if it is due again at {@code now}
     */
    public boolean firstFired(long now) {
        int index = heap.firstIndex();
        long period = pool[index].period;
        long next = heap.deadline(index) + period;
        if (period == 0 || next < 0) { // a deadline that overflows would never come
            remove(index);
            return false;
        }
        heap.postponeFirst(next);
        return next <= now;
    }

    private void remove(int index) {
        Timer timer = pool[index];
        heap.remove(index);
        timer.id = NONE;
        if (timer.newer != NONE) {
            pool[timer.newer].older = timer.older;
        } else if (timer.older != NONE) {
            newestByTarget.put(timer.targetId(), timer.older);
        } else if (timer.isTargeted()) {
            newestByTarget.remove(timer.targetId());
        }
        if (timer.older != NONE) {
            pool[timer.older].newer = timer.newer;
        }
        timer.older = free;
        free = index;
        timer.clear();
    }

    private boolean isPending(long id) {
        int index = indexOf(id);
        return index != NONE && index <= created && pool[index].id == id;
    }

    private static int indexOf(long id) {
        return (int) id & MAX_PENDING;
    }
}
