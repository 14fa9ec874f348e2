package io.tickbus.internal.ring;

import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The retained values of one topic, and those lately replaced. See {@link Retention}. */
final class RetainedTopic {
    final int index;
    int size;
    boolean listed;

    @Nullable
    RetainedTopic nextWithHistory;

    private Long2ObjectHashMap<RetainedValue> byTarget = new Long2ObjectHashMap<>();
    private @Nullable RetainedValue untargeted;
    /** The replaced values, in the order replaced. */
    private @Nullable RetainedValue oldest;

    private @Nullable RetainedValue newest;
    private @Nullable RetainedValue spares;

    RetainedTopic(int index) {
        this.index = index;
    }

    /** Notes a retained message or a forget. Noting it again finishes what an error cut short. */
    void note(Payload message, long sequence, boolean keepsHistory) {
        if (message.has(Header.FORGET) && !message.isTargeted()) {
            forgetAll(sequence, keepsHistory);
            return;
        }
        RetainedValue value = valueFor(message);
        if (value != null && keepsHistory) {
            remember(value, sequence);
        }
        if (message.has(Header.FORGET)) {
            if (value != null) {
                byTarget.remove(message.targetId());
                if (byTarget.size() < byTarget.capacity() / 64) {
                    byTarget.compact();
                }
            }
        } else if (value != null) {
            value.copyFrom(message);
            value.from = sequence;
        } else {
            value = new RetainedValue();
            value.copyFrom(message);
            value.from = sequence;
            if (message.isTargeted()) {
                byTarget.put(message.targetId(), value);
            } else {
                untargeted = value;
            }
        }
        size = byTarget.size() + (untargeted == null ? 0 : 1);
    }

    private void forgetAll(long sequence, boolean keepsHistory) {
        if (keepsHistory) {
            byTarget.values().forEach(value -> remember(value, sequence));
            if (untargeted != null) {
                remember(untargeted, sequence);
            }
        }
        if (!byTarget.isEmpty()) {
            byTarget = new Long2ObjectHashMap<>();
        }
        untargeted = null;
        spares = null;
        size = 0;
    }

    private void remember(RetainedValue value, long until) {
        if (value.until == until || value.from == until) {
            return;
        }
        RetainedValue old = spares == null ? new RetainedValue() : spares;
        old.copyFrom(value);
        spares = old.next;
        old.next = null;
        old.from = value.from;
        old.until = value.until = until;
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
            old.clear();
            oldest = old.next;
            if (oldest == null) {
                newest = null;
            }
            if (size > 0) {
                old.next = spares;
                spares = old;
            }
        }
        return false;
    }

    boolean holdsKeyOf(Payload message) {
        return valueFor(message) != null;
    }

    private @Nullable RetainedValue valueFor(Payload message) {
        return message.isTargeted() ? byTarget.get(message.targetId()) : untargeted;
    }

    void collect(RetainedKeys wanted, long sequence, List<RetainedValue> into) {
        if (wanted.targeted()) {
            addIfPostedBy(sequence, byTarget.get(wanted.target()), into);
        } else {
            addIfPostedBy(sequence, untargeted, into);
            byTarget.values().forEach(value -> addIfPostedBy(sequence, value, into));
        }
        for (RetainedValue old = oldest; old != null; old = old.next) {
            if (old.until > sequence && wanted.includeTargetOf(old)) {
                addIfPostedBy(sequence, old, into);
            }
        }
    }

    private static void addIfPostedBy(long sequence, @Nullable RetainedValue value, List<RetainedValue> into) {
        if (value != null && value.from <= sequence) {
            into.add(value);
        }
    }
}
