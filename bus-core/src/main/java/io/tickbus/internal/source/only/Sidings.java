package io.tickbus.internal.source.only;

import io.tickbus.internal.ring.Follower;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.Ring;
import io.tickbus.internal.ring.RingChain;
import io.tickbus.internal.schema.Schema;
import io.tickbus.internal.source.Brake;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.state.RetainedValues;
import io.tickbus.internal.util.ByTopic;
import io.tickbus.internal.util.Copies;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies each message to the sidings that take its topic. It runs ahead of the tail, as far as is published. */
public final class Sidings extends Follower {
    @SuppressWarnings("UnnecessaryLambda") // where it is used, a drain would need memory to link it
    private static final Runnable NOTHING = () -> {};

    private static final Siding[] NONE = {};

    private final RingChain bus;
    private final RetainedValues retained;
    private final Payload copy = new Payload();
    // Changed by the holder of the tail, and read by any thread.
    private final ByTopic<Siding> byTopic = new ByTopic<>(NONE);
    private volatile Siding[] all = NONE;

    public Sidings(RingChain bus, RetainedValues retained) {
        this.bus = bus;
        this.retained = retained;
        bus.add(this);
    }

    /** Makes the source of an inbox that takes these topics. */
    public Source newSource(String name, List<Schema<?>> topics, Brake brake) {
        int[] indexes =
                topics.stream().mapToInt(Schema::index).distinct().sorted().toArray();
        return new Siding(name, bus, this, indexes, brake);
    }

    /** Has a siding filled with the messages of its topics that come after the last claimed sequence. */
    void add(Siding siding) {
        bus.whileStill(() -> {
            siding.startAfter(bus.claimed());
            all = Copies.with(all, siding);
            bus.suspendExpress(true);
            retained.add(siding.bookmark);
            byTopic.add(siding.topics(), siding);
        });
    }

    void remove(Siding siding) {
        bus.whileStill(() -> {
            byTopic.remove(siding.topics(), siding);
            retained.remove(siding.bookmark);
            all = Copies.without(all, siding);
            bus.suspendExpress(all.length > 0);
        });
    }

    @Override
    protected long keepUp(long limit, long statelessAfter) {
        if (all.length == 0) {
            return limit;
        }
        followTo(Long.MAX_VALUE);
        return position();
    }

    @Override
    protected void visit(Ring ring, long sequence, int header) {
        Siding[] takers = byTopic.of(Header.topicIndex(header));
        if (takers.length > 0) {
            ring.read(sequence, copy);
            for (Siding siding : takers) {
                siding.add(copy, sequence);
            }
            copy.clear();
        }
    }

    /** Gives the sidings all that is published, if the tail is free in time, and returns how far they have been given. */
    long sort(long timeoutNanos) {
        trySort(timeoutNanos);
        return position();
    }

    private boolean trySort(long timeoutNanos) {
        return position() >= bus.claimed() || bus.whileStill(NOTHING, timeoutNanos);
    }

    /**
     * Returns an inbox that these messages, given as to {@link RingChain#publish}, would take past {@code limit}, if any.
     * One that may be full counts as full, if the tail is not free in time to tell.
     */
    public @Nullable Source overfilledBy(
            Payload first, Payload @Nullable [] messages, int count, int limit, long timeoutNanos) {
        for (Siding siding : messages == null ? byTopic.of(first.topicIndex()) : all) {
            long sorted = position(); // first, so that no message is counted in neither
            long unsorted = bus.claimed() - sorted;
            if (siding.sortedBacklog() + unsorted + count > limit) {
                int wanted = messages == null ? count : siding.countTaken(messages, count);
                if (wanted > 0 && (!trySort(timeoutNanos) || siding.sortedBacklog() + wanted > limit)) {
                    return siding;
                }
            }
        }
        return null;
    }

    /** Returns the backlog of the slowest siding that takes a topic. */
    public long backlogOf(int topicIndex) {
        long backlog = 0;
        for (Siding siding : byTopic.of(topicIndex)) {
            backlog = Math.max(backlog, siding.backlog());
        }
        return backlog;
    }
}
