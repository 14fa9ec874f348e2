package io.tickbus.internal.inbox;

import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.Reader;
import io.tickbus.internal.ring.RingChain;
import io.tickbus.internal.ring.Siding;
import io.tickbus.internal.schema.Schema;
import io.tickbus.internal.util.Backoff;
import io.tickbus.internal.util.Copies;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where an inbox's messages come from, and how far it may go: the bus's ring or, if it takes only some topics, a
 * siding; and no further than its upstream inboxes have finished.
 *
 * <p>A sequence here is one of that chain, unless it is said to be on the bus. They differ only with a siding.
 */
final class Intake {
    static final Intake[] NONE = {};

    final Reader reader;
    final RingChain chain;

    private final RingChain bus;
    private final @Nullable Siding siding;
    private volatile Intake[] upstreams;
    private volatile Intake[] downstreams = NONE;
    /** The last sequence whose handlers have returned. */
    private volatile long finished;

    /** The last sequence on the bus that a siding was sure to be given, once it is closed. */
    private volatile long sortedAtClose = Long.MAX_VALUE;

    private long origin;
    /** What {@link #clearedOnBus} last told the draining thread. It stays true, and asking costs a cache line. */
    private long knownCleared = Long.MIN_VALUE;

    /** With no topics in {@code only}, it takes all. */
    Intake(String name, RingChain bus, List<Schema<?>> only, Intake[] upstreams) {
        this.bus = bus;
        this.upstreams = upstreams;
        reader = new Reader(name);
        siding = only.isEmpty() ? null : siding(reader, only, bus.capacity());
        chain = siding == null ? bus : siding.chain();
    }

    private static Siding siding(Reader reader, List<Schema<?>> only, int capacity) {
        Schema<?>[] topics = only.stream()
                .distinct()
                .sorted(Comparator.comparingInt(Schema::index))
                .toArray(Schema<?>[]::new);
        int[] indexes = new int[topics.length];
        long[] ids = new long[topics.length];
        for (int i = 0; i < topics.length; i++) {
            indexes[i] = topics[i].index();
            ids[i] = topics[i].id();
        }
        return new Siding(reader, indexes, ids, capacity);
    }

    /** Starts it with the messages posted from now on. */
    void attach() {
        if (siding == null) {
            bus.attach(reader);
        } else {
            bus.attach(siding);
        }
        origin = reader.positionAcquire();
        finished = origin;
    }

    /** Drops the backlog, and holds up nobody any more. It may be repeated. */
    void detach() {
        if (siding != null && !reader.isClosed()) {
            sortedAtClose = bus.sortNow();
        }
        chain.detach(reader);
        if (siding != null) {
            bus.detach(siding);
        }
        for (Intake upstream : upstreams) {
            upstream.changeDownstream(this, false);
        }
        for (Intake downstream : downstreams) {
            downstream.dropUpstream(this);
        }
        bus.sleepers().wake();
    }

    synchronized void changeDownstream(Intake downstream, boolean add) {
        downstreams = add ? Copies.with(downstreams, downstream) : Copies.without(downstreams, downstream);
    }

    private synchronized void dropUpstream(Intake upstream) {
        upstreams = Copies.without(upstreams, upstream);
    }

    /** Tells whether messages may be taken by the stretch, with nothing to note or check for each. */
    boolean allowsBatches() {
        return siding == null && !hasDownstream();
    }

    boolean hasDownstream() {
        return downstreams.length > 0;
    }

    boolean takes(int topicIndex) {
        return siding == null || siding.takes(topicIndex);
    }

    long position() {
        return reader.positionAcquire();
    }

    long taken() {
        return position() - origin;
    }

    /** Returns the sequence on the bus of the last message taken, or where it started. */
    long positionOnBus() {
        return siding == null ? position() : siding.taken();
    }

    /** Returns the last sequence that is known to be for this inbox. Behind a stalled poster, a siding may lack some. */
    long claimed() {
        if (siding != null) {
            bus.sortNow();
        }
        return chain.claimed();
    }

    /** Waits until {@link #claimed} covers every post that has returned, or the time is up. */
    boolean awaitSorted(long timeoutNanos) {
        if (siding != null) {
            long start = System.nanoTime();
            long claimed = bus.claimed();
            while (!reader.isClosed() && bus.sortNow() < claimed) {
                if (!Backoff.pause(start, timeoutNanos)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Tells whether {@link #claimed} covers a sequence on the bus. */
    boolean isSortedTo(long sequence) {
        return siding == null || bus.sortNow() >= sequence;
    }

    /** Tells whether it closed before it could be given all up to a sequence on the bus. */
    boolean closedBefore(long sequence) {
        return sortedAtClose < sequence;
    }

    long backlog() {
        if (reader.isClosed()) {
            return 0;
        }
        long claimed = claimed();
        return Math.max(0, claimed - position());
    }

    /** Returns the last sequence that the upstream inboxes let it take, as far as that can be told without a look. */
    long limit() {
        return siding == null ? clearedOnBus() : Long.MAX_VALUE;
    }

    /** Tells the draining thread whether every upstream inbox has finished with a sequence on the bus. */
    boolean isClearedOnBus(long sequence) {
        if (sequence > knownCleared) {
            knownCleared = clearedOnBus();
        }
        return sequence <= knownCleared;
    }

    /** Returns the last sequence on the bus that every upstream inbox has finished with. */
    private long clearedOnBus() {
        long cleared = Long.MAX_VALUE;
        for (Intake upstream : upstreams) {
            cleared = Math.min(cleared, upstream.finishedOnBus());
        }
        return cleared;
    }

    private long finishedOnBus() {
        if (reader.isClosed()) {
            return Long.MAX_VALUE;
        }
        if (siding == null) {
            return finished; // acquires what its handlers wrote; pairs with finish()
        }
        long sorted = bus.sortNow();
        long done = finished;
        return done >= chain.claimed() ? sorted : siding.before(done + 1);
    }

    /** Tells whether it follows {@code other}, directly or not. */
    boolean follows(Intake other) {
        Set<Intake> seen = new HashSet<>();
        for (Deque<Intake> open = new ArrayDeque<>(List.of(this)); !open.isEmpty(); ) {
            Arrays.stream(open.pop().upstreams).filter(seen::add).forEach(open::push);
        }
        return seen.contains(other);
    }

    boolean hasUpstream() {
        return upstreams.length > 0;
    }

    /** Tells whether it has taken a message whose handlers have not returned, if it has a downstream inbox. */
    boolean isHandling() {
        return finished < position();
    }

    /** Returns the name of an upstream inbox that holds it up, if one does. */
    @Nullable
    String heldUpBy() {
        for (Intake upstream : upstreams) {
            if (upstream.finishedOnBus() < bus.claimed()) {
                return upstream.reader.name();
            }
        }
        return null;
    }

    /** Says that the handlers of all that has been taken have returned. */
    void finish() {
        long position = position();
        if (finished != position) {
            finished = position; // pairs with finishedOnBus()
            if (hasDownstream()) {
                bus.sleepers().wake();
            }
        }
    }

    /** Mends a copy that {@link Reader#peek} made, and returns its sequence on the bus. */
    long onBus(long sequence, Payload copy) {
        return siding == null ? sequence : siding.restore(copy);
    }

    void pass(long sequence, long onBus, Payload copy) {
        if (siding != null) {
            siding.taking(onBus);
        }
        reader.passRelease(sequence, copy.header);
    }

    /** Frees what it has passed. */
    void sweep() {
        chain.sweep();
        if (siding != null) {
            bus.sweep(); // for the retained values that it no longer needs
        }
    }

    /** Tells the draining thread whether it could take a message at once. It leaves the posters' cursor alone if it can. */
    boolean isReady() {
        if (siding != null && bus.hasUnsorted()) {
            bus.sweep();
        }
        long next = position() + 1;
        return reader.ringWith(next) != null && isCleared(next);
    }

    /** As {@link #isReady}, but by what is claimed, as a thread that is about to park must. */
    boolean isComing() {
        long next = position() + 1;
        boolean sorting = (siding != null || upstreams.length > 0) && bus.hasUnsorted();
        return sorting || (chain.claimed() >= next && isCleared(next));
    }

    private boolean isCleared(long next) {
        return upstreams.length == 0 || (siding == null ? next : siding.before(next) + 1) <= clearedOnBus();
    }
}
