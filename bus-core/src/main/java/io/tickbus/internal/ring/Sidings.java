package io.tickbus.internal.ring;

import io.tickbus.internal.util.Copies;
import org.agrona.collections.Int2ObjectHashMap;

/** Copies each message to the sidings that take its topic. It runs ahead of the tail, as far as is published. */
final class Sidings extends Follower {
    private static final Siding[] NONE = {};

    private final Payload copy = new Payload();
    /** Replaced whole by the holder of the tail, and read by any thread. */
    private volatile Int2ObjectHashMap<Siding[]> byTopic = new Int2ObjectHashMap<>();

    private volatile Siding[] all = NONE;

    Sidings(Ring ring, long position) {
        super(ring, position);
    }

    boolean any() {
        return all.length > 0;
    }

    Siding[] all() {
        return all;
    }

    Siding[] taking(int topicIndex) {
        return byTopic.getOrDefault(topicIndex, NONE);
    }

    void add(Siding siding) {
        replaceWith(Copies.with(all, siding));
    }

    void remove(Siding siding) {
        replaceWith(Copies.without(all, siding));
    }

    private void replaceWith(Siding[] sidings) {
        Int2ObjectHashMap<Siding[]> index = new Int2ObjectHashMap<>();
        for (Siding siding : sidings) {
            for (int topic : siding.topics()) {
                index.put(topic, Copies.with(index.getOrDefault(topic, NONE), siding));
            }
        }
        byTopic = index;
        all = sidings;
    }

    @Override
    void visit(Ring ring, long sequence, int header) {
        Siding[] takers = taking(Header.topicIndex(header));
        if (takers.length > 0) {
            ring.read(sequence, copy);
            for (Siding siding : takers) {
                siding.add(copy, sequence);
            }
            copy.clear();
        }
    }

    /** Keeps up with the tail while there is no siding. */
    void trailAfter(long tail) {
        skipTo(tail);
        ring();
    }
}
