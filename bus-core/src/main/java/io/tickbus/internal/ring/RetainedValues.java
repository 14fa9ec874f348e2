package io.tickbus.internal.ring;

import io.tickbus.internal.util.Backoff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers any thread's questions about a chain's {@link Retention}, holding the tail while it looks. */
public final class RetainedValues {
    public static final int MAX_KEYS = 1 << 20;

    private final RingChain chain;
    private final Tail tail;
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

    RetainedValues(RingChain chain, Tail tail) {
        this.chain = chain;
        this.tail = tail;
        catchUp = () -> tail.retention.followTo(Long.MAX_VALUE);
        lookUp = () -> {
            catchUp.run();
            admitted = tail.retention.keys() < askedLimit || tail.retention.holdsKeyOf(asked);
        };
        lookUpOrigin = () -> {
            catchUp.run();
            origin = tail.retention.originOf(askedTopic, askedTarget);
        };
    }

    /** Tells whether retaining a message keeps the keys within {@code limit}. Far below it, this takes no lock. */
    public boolean admits(Payload message, int limit) {
        long noted = tail.retention.position;
        return tail.retention.keys() + (chain.claimed() - noted) < limit || admitsExactly(message, limit);
    }

    private synchronized boolean admitsExactly(Payload message, int limit) {
        askedLimit = limit;
        asked.copyFrom(message);
        try {
            tail.whileStill(lookUp);
            return admitted;
        } finally {
            asked.clear();
        }
    }

    /** Returns the peer that a target's value came from, or null if there is none. It allocates nothing. */
    public synchronized @Nullable String originOf(int topicIndex, long target) {
        askedTopic = topicIndex;
        askedTarget = target;
        tail.whileStill(lookUpOrigin);
        return origin;
    }

    /** Returns copies of the values, oldest first, as of the posts that have returned. */
    public <M> List<M> latest(RetainedKeys wanted, Function<Payload, M> copier) {
        awaitNoted(chain.claimed());
        List<M> copies = new ArrayList<>();
        tail.whileStill(() -> copy(wanted, tail.retention.position, copier, copies));
        return copies;
    }

    /** Returns copies of the values, oldest first, as of a sequence that the caller's reader or siding has not passed. */
    public <M> List<M> asOf(long sequence, RetainedKeys wanted, Function<Payload, M> copier) {
        awaitNoted(sequence);
        List<M> copies = new ArrayList<>();
        tail.whileStill(() -> copy(wanted, sequence, copier, copies));
        return copies;
    }

    private void awaitNoted(long sequence) {
        Backoff.awaitWhile(
                () -> {
                    if (tail.retention.position < sequence) {
                        tail.whileStill(() -> tail.retention.followTo(sequence));
                    }
                    return tail.retention.position < sequence;
                },
                System.nanoTime(),
                Backoff.FOREVER);
    }

    private <M> void copy(RetainedKeys wanted, long sequence, Function<Payload, M> copier, List<M> into) {
        List<RetainedValue> values = new ArrayList<>();
        tail.retention.collect(wanted, sequence, values);
        values.sort(Comparator.comparingLong(value -> value.from));
        values.forEach(value -> into.add(copier.apply(value)));
    }
}
