package io.tickbus.internal.ring;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The retained values of a bus. A post only marks its message; this notes it later, under the tail, in the bus's order.
 *
 * <p>It mostly notes a message when every reader is past it, and then replaces the value in place. A question about a
 * later sequence makes it run ahead. A reader that is still behind may then ask for the value that was replaced, so
 * that is kept until the tail, and each siding of its topic, has passed its successor.
 */
final class Retention extends Follower {
    private @Nullable RetainedTopic[] byTopic = {};
    private final Sidings sidings;
    /** False in the chain of a siding, whose messages the bus has noted. */
    private final boolean notes;

    private final Payload copy = new Payload();
    /** Those that keep replaced values, linked to each other. */
    private @Nullable RetainedTopic withHistory;
    /** No reader is before this sequence, or can start before it. */
    private long slowest = Long.MIN_VALUE;

    private volatile int keys;

    Retention(Ring ring, long position, Sidings sidings, boolean notes) {
        super(ring, position);
        this.sidings = sidings;
        this.notes = notes;
    }

    /** Returns the number of values as of the position. Any thread may call this. */
    int keys() {
        return keys;
    }

    void followTo(long limit, long slowestReader) {
        slowest = slowestReader;
        try {
            followTo(limit);
        } finally {
            slowest = Long.MIN_VALUE; // a reader may attach before the next call
        }
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // only the holder of the tail writes it
    void visit(Ring ring, long sequence, int header) {
        if (!notes || (header & (Header.RETAINED | Header.FORGET)) == 0) {
            return;
        }
        int index = Header.topicIndex(header);
        RetainedTopic topic = topicAt(index);
        if (topic == null) {
            topic = new RetainedTopic(index);
            byTopic = index < byTopic.length ? byTopic : Arrays.copyOf(byTopic, 2 * index);
            byTopic[index] = topic;
        }
        boolean keepsHistory = sequence > floorOf(index, slowest);
        if (keepsHistory && !topic.listed) {
            topic.listed = true;
            topic.nextWithHistory = withHistory;
            withHistory = topic;
        }
        ring.read(sequence, copy);
        int before = topic.size;
        try {
            topic.note(copy, sequence, keepsHistory);
        } finally {
            if (topic.size != before) {
                keys += topic.size - before;
            }
        }
        copy.clear();
    }

    private @Nullable RetainedTopic topicAt(int index) {
        return index < byTopic.length ? byTopic[index] : null;
    }

    /** Returns the earliest sequence as of which a reader may still ask for a topic's values. */
    private long floorOf(int topicIndex, long slowestReader) {
        long floor = slowestReader;
        for (Siding siding : sidings.taking(topicIndex)) {
            floor = Math.min(floor, siding.taken());
        }
        return floor;
    }

    /** Keeps up with the tail, and drops the replaced values that nobody can ask for any more. */
    void trailAfter(long tail) {
        skipTo(tail);
        ring();
        RetainedTopic previous = null;
        for (RetainedTopic topic = withHistory; topic != null; topic = topic.nextWithHistory) {
            if (topic.dropHistoryTo(floorOf(topic.index, tail))) {
                previous = topic;
                continue;
            }
            topic.listed = false;
            if (previous == null) {
                withHistory = topic.nextWithHistory;
            } else {
                previous.nextWithHistory = topic.nextWithHistory;
            }
        }
    }

    boolean holdsKeyOf(Payload message) {
        RetainedTopic topic = topicAt(message.topicIndex());
        return topic != null && topic.holdsKeyOf(message);
    }

    @Nullable
    String originOf(int topicIndex, long target) {
        RetainedTopic topic = topicAt(topicIndex);
        RetainedValue value = topic == null ? null : topic.valueOf(target);
        return value == null ? null : value.peer();
    }

    /** Adds the values as of {@code sequence}, which this has reached, to a list in no order. */
    void collect(RetainedKeys wanted, long sequence, List<RetainedValue> into) {
        if (wanted.topicIndex() == RetainedKeys.ANY_TOPIC) {
            Arrays.stream(byTopic).filter(Objects::nonNull).forEach(topic -> topic.collect(wanted, sequence, into));
            return;
        }
        RetainedTopic topic = topicAt(wanted.topicIndex());
        if (topic != null) {
            topic.collect(wanted, sequence, into);
        }
    }
}
