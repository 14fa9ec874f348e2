package io.tickbus.internal.ring;

import com.lmax.disruptor.Sequence;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The private queue of an inbox that takes only some topics, so that it holds no slot of the bus's ring however slow it
 * is. It is a chain of its own, with one reader, which the holder of the bus's tail fills.
 *
 * <p>Its sequences are its own, from 0. A message here carries its sequence on the bus in place of its topic's ID,
 * which the reader puts back.
 */
public final class Siding {
    private static final int FIRST_RING = 1024;
    private static final int LARGEST_RING = 1 << 14;

    private final RingChain chain;
    private final Reader reader;
    private final int[] topics;
    private final long[] topicIds;
    /** The sequence on the bus of the last message added. Only the holder of the bus's tail touches it. */
    private long added;
    /** The sequence on the bus of the last message that the reader took. */
    private final Sequence taken = new Sequence();

    /** The indexes of the topics are ascending, and their IDs are in the same order. */
    public Siding(Reader reader, int[] topics, long[] topicIds, int capacity) {
        this.reader = reader;
        this.topics = topics;
        this.topicIds = topicIds;
        chain = new RingChain(Math.min(capacity, FIRST_RING), LARGEST_RING);
        chain.attach(reader);
    }

    void startAfter(long sequence) {
        added = sequence;
        taken.set(sequence);
    }

    void add(Payload message, long sequence) {
        if (sequence > added) {
            message.topicId = sequence;
            chain.publish(message);
            added = sequence;
        }
    }

    /** Mends the copy of a message from this siding, and returns its sequence on the bus. */
    public long restore(Payload copy) {
        if (copy.isEmpty()) {
            return taken();
        }
        long sequence = copy.topicId;
        copy.topicId = topicIds[Arrays.binarySearch(topics, copy.topicIndex())];
        return sequence;
    }

    /** The reader calls this before it passes the message. */
    public void taking(long sequence) {
        taken.set(sequence); // read by Retention, and by before()
    }

    /** Returns the sequence on the bus of the last message that the reader took or is taking. */
    public long taken() {
        return taken.get();
    }

    /**
     * Returns a sequence on the bus before that of this siding's message {@code next}, which has been claimed and
     * follows those that are finished with. It is the very one before, unless the reader is just moving on.
     */
    public long before(long next) {
        Slot slot = reader.slotAhead(next);
        long sequence = slot == null || slot.header == Header.EMPTY ? taken() : slot.topicId;
        VarHandle.acquireFence(); // the slot is read before the position, which guards it
        return (reader.positionAcquire() < next ? sequence : taken()) - 1;
    }

    public boolean takes(int topicIndex) {
        return Arrays.binarySearch(topics, topicIndex) >= 0;
    }

    int countTaken(Payload[] messages, int count) {
        int taken = 0;
        for (int i = 0; i < count; i++) {
            taken += takes(messages[i].contentTopicIndex()) ? 1 : 0;
        }
        return taken;
    }

    int[] topics() {
        return topics;
    }

    public RingChain chain() {
        return chain;
    }

    public String name() {
        return reader.name();
    }

    /** Returns the messages that have been copied here and not yet taken. */
    public long backlog() {
        long position = reader.positionAcquire();
        return chain.claimed() - position;
    }

    /** Returns where posters queue for room in this siding. */
    public ReentrantLock waitingLine() {
        return chain.waitingLine();
    }
}
