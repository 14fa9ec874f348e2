package io.tickbus.internal.state;

import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.RingChain;
import io.tickbus.internal.util.Backoff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers any thread's questions about a chain's {@link Retention}, holding the tail while it looks. */
public final class RetainedValues {
    public static final int MAX_KEYS = 1 << 20;

    private final RingChain chain;
    private final Retention retention = new Retention();
    private final Runnable catchUp;

    // The question that admits() is asking, which lies here so that asking allocates nothing. Guarded by this.
    private final Payload asked = new Payload();
    private final Runnable lookUp;
    private int askedLimit;
    private boolean admitted;
    // The same for originOf().
    private final Runnable lookUpOrigin;
    private int askedTopic;
    private long askedTarget;
    private @Nullable String origin;

    public RetainedValues(RingChain chain) {
        this.chain = chain;
        chain.add(retention);
        catchUp = () -> retention.followTo(Long.MAX_VALUE);
        lookUp = () -> {
            catchUp.run();
            admitted = retention.keys() < askedLimit || retention.holdsKeyOf(asked);
        };
        lookUpOrigin = () -> {
            catchUp.run();
            origin = retention.originOf(askedTopic, askedTarget);
        };
    }

    /** Keeps the values that are replaced after a bookmark, until it moves on. Its owner must not have passed them yet. */
    public void add(Bookmark bookmark) {
        bookmark.removed = false;
        retention.bookmarks.add(bookmark.topics, bookmark);
    }

    public void remove(Bookmark bookmark) {
        bookmark.removed = true;
        retention.bookmarks.remove(bookmark.topics, bookmark);
        if (bookmark.firstWaiting != null) {
            chain.sweep();
        }
    }

    /** Tells whether retaining a message keeps the keys within {@code limit}. Far below it, this takes no lock. */
    public boolean admits(Payload message, int limit) {
        return surelyHasRoom(1, limit) || admitsExactly(message, limit);
    }

    private synchronized boolean admitsExactly(Payload message, int limit) {
        askedLimit = limit;
        asked.copyFrom(message);
        try {
            chain.whileStill(lookUp);
            return admitted;
        } finally {
            asked.clear();
        }
    }

    /**
     * Returns the first of these messages whose retaining would take the keys past {@code limit}, if any would. Far below
     * the limit, this takes no lock and allocates nothing.
     */
    public @Nullable Payload firstPast(Payload[] messages, int count, int limit) {
        if (surelyHasRoom(count, limit)) {
            return null;
        }
        List<Payload> past = new ArrayList<>();
        chain.whileStill(() -> {
            catchUp.run();
            Set<RetainedKeys> added = new HashSet<>();
            for (int i = 0; i < count && past.isEmpty(); i++) {
                Payload message = messages[i];
                if (message.has(Header.RETAINED)
                        && !retention.holdsKeyOf(message)
                        && added.add(RetainedKeys.of(message))
                        && retention.keys() + added.size() > limit) {
                    past.add(message);
                }
            }
        });
        return past.isEmpty() ? null : past.get(0);
    }

    private boolean surelyHasRoom(int count, int limit) {
        long noted = retention.position();
        return retention.keys() + (chain.claimed() - noted) + count <= limit;
    }

    /** Returns the peer that a target's value came from, or null if there is none. It allocates nothing. */
    public synchronized @Nullable String originOf(int topicIndex, long target) {
        askedTopic = topicIndex;
        askedTarget = target;
        chain.whileStill(lookUpOrigin);
        return origin;
    }

    /** Returns copies of the values, oldest first, as of the posts that have returned. */
    public <M> List<M> latest(RetainedKeys wanted, Function<Payload, M> copier) {
        awaitNoted(chain.claimed());
        List<M> copies = new ArrayList<>();
        chain.whileStill(() -> copy(wanted, retention.position(), copier, copies));
        return copies;
    }

    /** Returns copies of the values, oldest first, as of a sequence that the caller's reader or bookmark has not passed. */
    public <M> List<M> asOf(long sequence, RetainedKeys wanted, Function<Payload, M> copier) {
        awaitNoted(sequence);
        List<M> copies = new ArrayList<>();
        chain.whileStill(() -> copy(wanted, sequence, copier, copies));
        return copies;
    }

    /** Returns the sequence at which the newest of those values was posted, or {@link Long#MIN_VALUE} if there is none. */
    public long newestAsOf(long sequence, RetainedKeys wanted) {
        long newest = Long.MIN_VALUE;
        for (long posted : asOf(sequence, wanted, value -> ((RetainedValue) value).from)) {
            newest = Math.max(newest, posted);
        }
        return newest;
    }

    /** Tells whether a value or a forget has been posted after a sequence. */
    public boolean haveChangedAfter(long sequence) {
        awaitNoted(chain.claimed());
        return retention.lastChange > sequence;
    }

    /** Tells whether {@link #asOf} can now answer for a sequence, or else the time has run out on a stalled thread. */
    public boolean awaitNoted(long sequence, long timeoutNanos) {
        long start = System.nanoTime();
        Runnable note = () -> retention.followTo(sequence);
        while (!chain.whileStill(note, 0) || retention.position() < sequence) {
            if (!Backoff.pause(start, timeoutNanos)) {
                return false;
            }
        }
        return true;
    }

    private void awaitNoted(long sequence) {
        if (retention.position() < sequence) {
            awaitNoted(sequence, Backoff.FOREVER);
        }
    }

    private <M> void copy(RetainedKeys wanted, long sequence, Function<Payload, M> copier, List<M> into) {
        List<RetainedValue> values = new ArrayList<>();
        retention.collect(wanted, sequence, values);
        values.sort(Comparator.comparingLong(value -> value.from));
        values.forEach(value -> into.add(copier.apply(value)));
    }
}
