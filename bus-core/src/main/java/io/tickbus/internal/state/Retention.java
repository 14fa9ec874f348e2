package io.tickbus.internal.state;

import io.tickbus.internal.ring.Follower;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.Ring;
import io.tickbus.internal.util.ByTopic;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The retained values of a bus. A post only marks its message; this notes it later, under the tail, in the bus's order.
 *
 * <p>It mostly notes a message when every reader is past it, and then replaces the value in place. A question about a
 * later sequence makes it run ahead. A reader that is still behind may then ask for the value that was replaced, so
 * that is kept, and its topic queues at whichever is furthest behind: the tail or a {@link Bookmark}. A move of the tail
 * looks only at the head of each queue, so its cost does not grow with the topics that wait.
 */
final class Retention extends Follower {
    final ByTopic<Bookmark> bookmarks = new ByTopic<>(new Bookmark[0]);

    private @Nullable RetainedTopic[] byTopic = {};
    private final Payload copy = new Payload();
    private final Bookmark ofTail = new Bookmark(new int[0]) {
        @Override
        protected long sequence() {
            return slowest;
        }
    };
    private Bookmark behind = ofTail;
    /** The first of the bookmarks that topics wait for. */
    private @Nullable Bookmark waitedFor;
    /** No reader is before this sequence, or can start before it. It is known only while the tail moves. */
    private long slowest = Long.MIN_VALUE;

    /** The sequence of the last value or forget, as of the position. Any thread may read it. */
    volatile long lastChange = Long.MIN_VALUE;

    private volatile int keys;

    /** Returns the number of values as of the position. Any thread may call this. */
    int keys() {
        return keys;
    }

    @Override
    protected long keepUp(long limit, long statelessAfter) {
        slowest = limit;
        try {
            return super.keepUp(limit, statelessAfter);
        } finally {
            slowest = Long.MIN_VALUE; // a reader may attach before the next call
        }
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // only the holder of the tail writes it
    protected void visit(Ring ring, long sequence, int header) {
        if ((header & Header.STATE) == 0) {
            return;
        }
        lastChange = sequence;
        int index = Header.topicIndex(header);
        RetainedTopic topic = topicAt(index);
        if (topic == null) {
            topic = new RetainedTopic(index);
            byTopic = index < byTopic.length ? byTopic : Arrays.copyOf(byTopic, 2 * index);
            byTopic[index] = topic;
        }
        boolean keepsHistory = sequence > floorOf(index);
        if (keepsHistory && !topic.waiting) {
            queue(topic, null, behind, sequence);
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

    /** Returns the earliest sequence as of which a topic may be asked about, and notes who may in {@link #behind}. */
    private long floorOf(int topicIndex) {
        while (true) {
            Bookmark[] own = bookmarks.of(topicIndex);
            Bookmark[] ofAny = bookmarks.of(Bookmark.ANY_TOPIC);
            behind = ofTail;
            long floor = lowest(lowest(slowest, own), ofAny);
            // An inbox may have left a new bookmark and then moved an old one.
            if (own == bookmarks.of(topicIndex)) {
                return floor;
            }
        }
    }

    private long lowest(long floor, Bookmark[] others) {
        long lowest = floor;
        for (Bookmark other : others) {
            long sequence = other.floor();
            if (sequence < lowest) {
                lowest = sequence;
                behind = other;
            }
        }
        return lowest;
    }

    /** Moves a topic from the head of one queue, if any, to the end of another, if any. It makes no call. */
    private void queue(RetainedTopic topic, @Nullable Bookmark from, @Nullable Bookmark to, long waitsFor) {
        if (from != null) {
            from.firstWaiting = topic.nextWaiting;
            from.lastWaiting = topic.nextWaiting == null ? null : from.lastWaiting;
        }
        topic.nextWaiting = null;
        topic.waiting = to != null;
        topic.waitsFor = waitsFor;
        if (to == null) {
            return;
        }
        if (to.lastWaiting == null) {
            to.firstWaiting = topic;
        } else {
            to.lastWaiting.nextWaiting = topic;
        }
        to.lastWaiting = topic;
        if (!to.listed) {
            to.listed = true;
            to.nextListed = waitedFor;
            waitedFor = to;
        }
    }

    /** Drops the replaced values that nobody can ask for any more. */
    @Override
    protected void trailAfter(long tail) {
        super.trailAfter(tail);
        slowest = tail;
        try {
            for (Bookmark bookmark = waitedFor; bookmark != null; bookmark = bookmark.nextListed) {
                dropPassedBy(bookmark);
            }
        } finally {
            slowest = Long.MIN_VALUE;
        }
        behind = ofTail; // which keeps no inbox alive
        unlistIdle();
    }

    private void dropPassedBy(Bookmark bookmark) {
        long floor = bookmark.floor();
        for (RetainedTopic topic = bookmark.firstWaiting;
                topic != null && topic.waitsFor <= floor;
                topic = bookmark.firstWaiting) {
            boolean left = topic.dropHistoryTo(floorOf(topic.index));
            queue(topic, bookmark, left ? behind : null, topic.firstReplacedAt());
        }
    }

    private void unlistIdle() {
        Bookmark previous = null;
        for (Bookmark bookmark = waitedFor; bookmark != null; bookmark = bookmark.nextListed) {
            bookmark.listed = bookmark.firstWaiting != null;
            if (bookmark.listed) {
                previous = bookmark;
            } else if (previous == null) {
                waitedFor = bookmark.nextListed;
            } else {
                previous.nextListed = bookmark.nextListed;
            }
        }
    }

    boolean holdsKeyOf(Payload message) {
        RetainedTopic topic = topicAt(message.contentTopicIndex());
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
