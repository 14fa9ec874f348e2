package io.tickbus.internal.timer;

import io.tickbus.internal.ring.Payload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Pooled timers, found by deadline, by ID or by target.
 *
 * <p>A game that counts frames has many timers on each deadline. They queue behind each other in a run, of which only
 * the first is in the heap. Runs are a short cut only: the heap keeps several runs of one deadline in order too.
 *
 * <p>An ID is a serial number above the timer's index in the pool. So IDs sort in the order scheduled, a stale one
 * differs from its successor's, and none is 0, because index 0 is left unused to mean "no timer".
 */
public final class Timers {
    private static final int INDEX_BITS = 22;
    private static final int NONE = 0;

    /** The most timers that can be pending, and the mask of the index in an ID. */
    public static final int MAX_PENDING = (1 << INDEX_BITS) - 1;

    private final TimerHeap heap = new TimerHeap();
    private final LongArrayList parked = new LongArrayList();
    private TargetIndex byTarget = new TargetIndex(1);
    private Timer[] pool = {};
    /** By a deadline's hash, the timer last scheduled for it: a guess at where a run ends. */
    private int[] runEnds = {};

    private int pending;
    private int created;
    private int free = NONE;
    private long serial;

    /** Each range's serial numbers start far from those of the others, so that another timeline's IDs are stale here. */
    public Timers(long range) {
        serial = (range * 0x9E3779B97F4A7C15L) >>> (INDEX_BITS + 2);
    }

    public int pending() {
        return pending;
    }

    /** Schedules a copy of {@code message}, to repeat if {@code period} is not 0, and returns its ID. */
    public long add(Payload message, long deadline, long period) {
        if (free == NONE) {
            createTimer();
        }
        int index = free;
        // In this order, a stack overflow at any call costs at most the use of one timer.
        free = pool[index].nextFree;
        return addAs((++serial << INDEX_BITS) | index, message, deadline, period);
    }

    /** As {@link #add}, with an ID whose index is neither pending nor spare. Add them in the order scheduled. */
    public long addAs(long id, Payload message, long deadline, long period) {
        int index = (int) id & MAX_PENDING;
        Timer timer = pool[index];
        timer.copyFrom(message);
        timer.period = period;
        timer.posted = timer.skipped = false;
        timer.parked = false;
        if (message.isTargeted()) {
            byTarget.add(index, message.targetId());
        }
        enqueue(index, id, deadline);
        timer.id = id;
        timer.deadline = deadline;
        pending++;
        return id;
    }

    /** Schedules a copy of {@code message} to be due when it is unparked, and returns its ID. */
    public long addParked(Payload message, long period) {
        parked.ensureCapacity(parked.size() + 1);
        long id = add(message, Long.MAX_VALUE, period);
        pool[indexOf(id)].parked = true;
        parked.addLong(id);
        return id;
    }

    /** Makes the parked timers due at {@code deadline}. */
    public void unpark(long deadline) {
        for (int i = 0; i < parked.size(); i++) {
            long id = parked.getLong(i);
            Timer timer = pool[indexOf(id)];
            if (timer.id == id && timer.parked) {
                moveTo(indexOf(id), deadline);
                timer.parked = false;
            }
        }
        parked.clear();
    }

    /** Returns the pending timers in the order scheduled. */
    public List<Timer> all() {
        List<Timer> all = new ArrayList<>(pending);
        for (int index = 1; index <= created; index++) {
            if (pool[index].id != NONE) {
                all.add(pool[index]);
            }
        }
        all.sort((one, other) -> Long.signum(one.id - other.id));
        return all;
    }

    /** With {@link #spares}, this decides the IDs to come. */
    public long serial() {
        return serial;
    }

    /** Returns the indexes that are not pending: in the order of their use, and then any that an overflow has lost. */
    public List<Integer> spares() {
        Set<Integer> spares = new LinkedHashSet<>();
        for (int index = free; index != NONE; index = pool[index].nextFree) {
            spares.add(index);
        }
        for (int index = 1; index <= created; index++) {
            if (pool[index].id == NONE) {
                spares.add(index);
            }
        }
        return new ArrayList<>(spares);
    }

    /** Gives a new instance the numbering of another, whose pool had {@code size} timers, before {@link #addAs}. */
    public void renumber(int size, long lastSerial, List<Integer> spares) {
        while (created < size) {
            createTimer();
        }
        serial = lastSerial;
        free = NONE;
        for (int i = spares.size() - 1; i >= 0; i--) {
            pool[spares.get(i)].nextFree = free;
            free = spares.get(i);
        }
    }

    private void enqueue(int index, long id, long deadline) {
        int guess = Long.hashCode(deadline) & (runEnds.length - 1);
        Timer end = pool[runEnds[guess]];
        if (end != null && end.id != NONE && end.deadline == deadline && end.later == NONE && end.id - id < 0) {
            end.later = index;
            pool[index].earlier = runEnds[guess];
        } else {
            heap.add(id, deadline);
        }
        runEnds[guess] = index;
    }

    private void createTimer() {
        int index = created + 1;
        if (index >= pool.length) {
            reserve(Math.max(16, 2 * pool.length));
        }
        pool[index] = new Timer();
        created = index;
        free = index;
    }

    private void reserve(int count) {
        TargetIndex larger = new TargetIndex(count);
        // Oldest first, since the order of a chain decides the IDs that follow a cancelTarget, and a checkpoint has
        // none.
        for (int oldest = 1; oldest <= created; oldest++) {
            if (byTarget.isLast(oldest)) {
                for (int index = oldest; index != TargetIndex.END; index = byTarget.previous(index)) {
                    larger.add(index, pool[index].targetId());
                }
            }
        }
        byTarget = larger;
        runEnds = new int[count];
        heap.reserve(count);
        pool = Arrays.copyOf(pool, count);
    }

    /** Returns the deadline of a timer, or -1 if its ID is stale. */
    public long deadline(long id) {
        return isPending(id) ? pool[indexOf(id)].deadline() : -1;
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
        for (int index = byTarget.first(target); index != TargetIndex.END; ) {
            Timer timer = pool[index];
            index = byTarget.next(index);
            if (timer.targetId() == target && cancel(timer.id)) {
                cancelled++;
            }
        }
        return cancelled;
    }

    /** Returns the earliest timer, if that is due at {@code now}. */
    public @Nullable Timer firstDue(long now) {
        return heap.anyDue(now) ? pool[heap.firstIndex()] : null;
    }

    /**
     * Ends the earliest timer or moves it on by its period.
     *
     * @return true if it is due again at {@code now}
     */
    public boolean fired(long now) {
        int index = heap.firstIndex();
        Timer timer = pool[index];
        long next = timer.deadline + timer.period;
        if (timer.period == 0 || next < 0) { // a deadline that overflows would never come
            remove(index);
            return false;
        }
        moveTo(index, next);
        timer.posted = false;
        return next <= now;
    }

    /** Takes a timer out of its run, and puts it in the heap by itself. */
    private void moveTo(int index, long deadline) {
        Timer timer = pool[index];
        if (timer.later != NONE) {
            Timer follower = pool[timer.later];
            heap.add(follower.id, follower.deadline);
            follower.earlier = timer.later = NONE;
        }
        if (timer.earlier == NONE) {
            heap.replace(index, timer.id, deadline);
        } else {
            heap.add(timer.id, deadline);
            pool[timer.earlier].later = NONE;
            timer.earlier = NONE;
        }
        timer.deadline = deadline;
    }

    private void remove(int index) {
        Timer timer = pool[index];
        if (timer.earlier != NONE) {
            pool[timer.earlier].later = timer.later;
        } else if (timer.later != NONE) {
            heap.replace(index, pool[timer.later].id, timer.deadline);
        } else {
            heap.remove(index);
        }
        if (timer.later != NONE) {
            pool[timer.later].earlier = timer.earlier;
        }
        timer.earlier = timer.later = NONE;
        timer.id = NONE;
        pending--;
        byTarget.remove(index);
        timer.nextFree = free;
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
