package io.tickbus.internal.state;

import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.util.Maps;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The retained values of one topic, and those lately replaced. See {@link Retention}. */
final class RetainedTopic {
    private static final int MIN_SHRUNK = 64;
    /** With two for each value, enough spares for any frame. Those of a long stall are given back. */
    private static final int MIN_SPARES = 8192;

    final int index;
    /** The values that are not forgotten. */
    int size;

    // Its place in the queue of a bookmark, which must reach `waitsFor` before its history is worth a look.
    boolean waiting;
    long waitsFor;

    @Nullable
    RetainedTopic nextWaiting;

    /** Not one of Agrona's maps, which never ends a search again once it has failed to grow. */
    private Map<RetainedValue, RetainedValue> byTarget = Maps.sturdy();

    private int peak;
    private final RetainedValue probe = new RetainedValue();
    private final RetainedValue untargeted = new RetainedValue();
    /** The replaced values, in the order replaced. */
    private @Nullable RetainedValue oldest;

    private @Nullable RetainedValue newest;
    private @Nullable RetainedValue spares;
    private int spareCount;

    RetainedTopic(int index) {
        this.index = index;
    }

    /** Notes a retained message or a forget. Noting it again finishes what an error cut short. */
    void note(Payload message, long sequence, boolean keepsHistory) {
        if (!keepsHistory) {
            dropHistoryTo(sequence);
        }
        if (!message.has(Header.FORGET)) {
            replace(message, sequence, keepsHistory);
        } else if (message.isTargeted()) {
            forget(valueOf(message.targetId()), sequence, keepsHistory);
        } else if (keepsHistory) {
            for (RetainedValue value : byTarget.values()) {
                forget(value, sequence, true);
            }
            forget(untargeted, sequence, true);
        } else {
            byTarget = Maps.sturdy();
            untargeted.clear();
            size = peak = 0;
        }
        if (size == 0) {
            spares = null;
            spareCount = 0;
        }
    }

    private void replace(Payload message, long sequence, boolean keepsHistory) {
        RetainedValue value = valueFor(message);
        if (value == null) {
            value = new RetainedValue();
            value.aimAt(message.targetId());
            byTarget.put(value, value);
            peak = Math.max(peak, byTarget.size());
        }
        boolean isNew = value.isEmpty();
        if (!isNew && keepsHistory) {
            remember(value, sequence);
        }
        value.copyFrom(message);
        value.from = sequence;
        size += isNew ? 1 : 0;
    }

    private void forget(@Nullable RetainedValue value, long sequence, boolean keepsHistory) {
        if (value == null) {
            return;
        }
        if (!value.isEmpty()) {
            if (keepsHistory) {
                remember(value, sequence);
            }
            value.clear();
            value.from = sequence;
            size--;
        }
        removeIfUnneeded(value);
    }

    @SuppressWarnings("ReferenceEquality") // equality goes by target, which that one lacks
    private void removeIfUnneeded(RetainedValue value) {
        if (value.isEmpty() && value.older == null && value != untargeted) {
            byTarget.remove(value);
            if (peak >= MIN_SHRUNK && byTarget.size() < peak / 8) {
                Map<RetainedValue, RetainedValue> smaller = Maps.sturdy();
                smaller.putAll(byTarget);
                byTarget = smaller;
                peak = byTarget.size();
            }
        }
    }

    private void remember(RetainedValue value, long until) {
        if (value.from == until || (value.older != null && value.older.until == until)) {
            return;
        }
        RetainedValue old = spares == null ? new RetainedValue() : spares;
        old.copyFrom(value);
        spareCount -= spares == null ? 0 : 1;
        spares = old.next;
        old.next = null;
        old.from = value.from;
        old.until = until;
        old.older = value.older;
        if (old.older != null) {
            old.older.newer = old;
        }
        old.newer = value;
        value.older = old;
        if (newest == null) {
            oldest = old;
        } else {
            newest.next = old;
        }
        newest = old;
    }

    /** Drops the values that were replaced by {@code sequence}, and tells whether any replaced ones are left. */
    boolean dropHistoryTo(long sequence) {
        for (RetainedValue old = oldest; old != null; old = oldest) {
            if (old.until > sequence) {
                return true;
            }
            if (old.newer != null) {
                old.newer.older = null;
                removeIfUnneeded(old.newer);
                old.newer = null;
            }
            old.clear();
            oldest = old.next;
            if (oldest == null) {
                newest = null;
            }
            if (size > 0 && spareCount < MIN_SPARES + 2 * size) {
                old.next = spares;
                spares = old;
                spareCount++;
            }
        }
        return false;
    }

    /** Returns the sequence that replaced the oldest value still kept, if there is one. */
    long firstReplacedAt() {
        return oldest == null ? Long.MAX_VALUE : oldest.until;
    }

    boolean holdsKeyOf(Payload message) {
        RetainedValue value = valueFor(message);
        return value != null && !value.isEmpty();
    }

    private @Nullable RetainedValue valueFor(Payload message) {
        return message.isTargeted() ? valueOf(message.targetId()) : untargeted;
    }

    @Nullable
    RetainedValue valueOf(long target) {
        probe.aimAt(target);
        return byTarget.get(probe);
    }

    void collect(RetainedKeys wanted, long sequence, List<RetainedValue> into) {
        if (wanted.targeted()) {
            collect(valueOf(wanted.target()), sequence, into);
        } else {
            collect(untargeted, sequence, into);
            byTarget.values().forEach(value -> collect(value, sequence, into));
        }
    }

    private static void collect(@Nullable RetainedValue latest, long sequence, List<RetainedValue> into) {
        RetainedValue value = latest;
        while (value != null && value.from > sequence) {
            value = value.older;
        }
        if (value != null && !value.isEmpty() && value.until > sequence) {
            into.add(value);
        }
    }
}
