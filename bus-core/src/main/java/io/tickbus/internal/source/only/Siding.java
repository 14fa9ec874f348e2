package io.tickbus.internal.source.only;

import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.ring.RingChain;
import io.tickbus.internal.source.Brake;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.state.Bookmark;
import io.tickbus.internal.util.Backoff;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** The source of an inbox that takes only some topics: a chain of its own, which the holder of the bus's tail fills. */
final class Siding extends Source {
    private static final int LARGEST_RING = 1024;

    private final Sidings sidings;
    /** Ascending. */
    private final int[] topics;
    /** The bus's tail does not wait for this inbox, which may still ask for its topics' retained values. */
    final Bookmark bookmark;

    /**
     * The sequence on the bus of each message from the last one taken on, at the low bits of its sequence here. An entry
     * is stored before its message is claimed, and a full array is replaced by a larger copy.
     */
    private volatile long[] onBus;
    /** The sequence on the bus of the last message added. Only the holder of the bus's tail touches it. */
    private long added;
    /** The last sequence on the bus that it was sure to be given, once it is closed. */
    private volatile long sortedAtClose = Long.MAX_VALUE;

    Siding(String name, RingChain bus, Sidings sidings, int[] topics, Brake brake) {
        super(
                name,
                bus,
                RingChain.endless(Math.min(bus.capacity(), LARGEST_RING), LARGEST_RING, bus.isTraced()),
                brake);
        this.sidings = sidings;
        this.topics = topics;
        onBus = new long[2 * chain.capacity()];
        bookmark = new Bookmark(topics) {
            @Override
            protected long sequence() {
                return positionOnBus();
            }
        };
    }

    @Override
    public void attach() {
        super.attach();
        sidings.add(this);
    }

    /** The caller holds the bus's tail. */
    void startAfter(long sequence) {
        added = sequence;
        onBus[onBus.length - 1] = sequence;
    }

    @Override
    public void detach() {
        if (!reader.isClosed()) {
            sortedAtClose = sidings.sort(Backoff.FOREVER);
        }
        super.detach();
        sidings.remove(this);
    }

    /** The caller holds the bus's tail. */
    void add(Payload message, long sequence) {
        if (sequence > added) {
            long next = chain.claimed() + 1;
            long taken = position();
            long[] sequences = next - taken < onBus.length ? onBus : grown(taken, next);
            sequences[(int) next & (sequences.length - 1)] = sequence;
            chain.publish(message); // its claim releases the entry
            added = sequence;
        }
    }

    private long[] grown(long from, long to) {
        long[] old = onBus;
        long[] larger = new long[2 * old.length];
        for (long sequence = from; sequence < to; sequence++) {
            larger[(int) sequence & (larger.length - 1)] = old[(int) sequence & (old.length - 1)];
        }
        onBus = larger;
        return larger;
    }

    /** Returns the sequence on the bus of a claimed message or, if the reader has gone past that, of the last one taken. */
    private long onBusOf(long sequence) {
        for (long wanted = sequence; ; wanted = position()) {
            long[] sequences = onBus;
            long found = sequences[(int) wanted & (sequences.length - 1)];
            VarHandle.acquireFence(); // the entry is read before the position, which guards it
            if (position() <= wanted) {
                return found;
            }
        }
    }

    @Override
    public long positionOnBus() {
        return onBusOf(position());
    }

    @Override
    public long lastOnBusUpTo(long sequence) {
        return covers(sequence) ? Math.min(sequence, onBusOf(chain.claimed())) : sequence;
    }

    @Override
    protected long lastUpTo(long sequence) {
        long low = position();
        for (long high = chain.claimed(); low < high; ) {
            long middle = high - (high - low) / 2;
            if (onBusOf(middle) <= sequence) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    @Override
    protected long onBusThrough(long sequence) {
        long sorted = sidings.sort(0); // first, so that no message up to there is still to be added
        return sequence >= chain.claimed() ? sorted : onBusOf(sequence + 1) - 1;
    }

    @Override
    public boolean takes(int topicIndex) {
        return Arrays.binarySearch(topics, topicIndex) >= 0;
    }

    @Override
    public int[] topics() {
        return topics;
    }

    @Override
    public long claimed() {
        sidings.sort(0);
        return chain.claimed();
    }

    @Override
    public boolean awaitClaimed(long timeoutNanos) {
        long start = System.nanoTime();
        long claimed = bus.claimed();
        while (!reader.isClosed() && sidings.sort(0) < claimed) {
            if (!Backoff.pause(start, timeoutNanos)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean covers(long sequence) {
        return sidings.sort(0) >= sequence;
    }

    @Override
    public boolean closedBefore(long sequence) {
        return sortedAtClose < sequence;
    }

    @Override
    public void refresh(long timeoutNanos) {
        if (!reader.isClosed()) {
            sidings.sort(timeoutNanos);
        }
    }

    @Override
    public boolean isUnsure() {
        return sidings.position() < bus.claimed();
    }

    @Override
    public boolean isReady() {
        sidings.sort(0);
        return super.isReady();
    }

    @Override
    public void sweep() {
        super.sweep();
        bus.sweep(); // for the retained values that it no longer needs
    }

    int countTaken(Payload[] messages, int count) {
        int taken = 0;
        for (int i = 0; i < count; i++) {
            taken += takes(messages[i].contentTopicIndex()) ? 1 : 0;
        }
        return taken;
    }

    /** Returns the messages that have been copied here and not yet taken. */
    long sortedBacklog() {
        long position = position();
        return chain.claimed() - position;
    }
}
