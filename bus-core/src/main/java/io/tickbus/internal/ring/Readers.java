package io.tickbus.internal.ring;

import io.tickbus.internal.util.Copies;
import java.util.Arrays;
import java.util.Comparator;

/**
 * The readers of a chain, in a min-heap by where each was last seen. Positions only rise, so the first is the slowest
 * as soon as it is found where it was last seen, and a drain costs the logarithm of the number of inboxes, not their
 * number. Only the holder of the tail changes this.
 */
final class Readers {
    private Reader[] heap = {};
    private volatile Reader[] all = {};

    /** Any thread may call this. */
    Reader[] all() {
        return all;
    }

    void add(Reader reader) {
        replaceWith(Copies.with(all, reader));
    }

    void remove(Reader reader) {
        replaceWith(Copies.without(all, reader));
    }

    private void replaceWith(Reader[] readers) {
        Reader[] sorted = readers.clone();
        Arrays.sort(sorted, Comparator.comparingLong(reader -> reader.lastSeen));
        heap = sorted;
        all = readers;
    }

    /** Returns a position that every reader has reached, which is {@link Long#MAX_VALUE} if there is none. */
    long slowest() {
        // Readers that keep moving could keep this going, and any `lastSeen` of the first is a true answer.
        for (int i = 0; i < heap.length; i++) {
            long position = heap[0].positionAcquire();
            if (position == heap[0].lastSeen) {
                break;
            }
            sinkFirst(position);
        }
        return heap.length == 0 ? Long.MAX_VALUE : heap[0].lastSeen;
    }

    /** Makes no call, so that a stack overflow cannot leave it half done. */
    private void sinkFirst(long position) {
        Reader first = heap[0];
        first.lastSeen = position;
        int place = 0;
        for (int child = 1; child < heap.length; child = 2 * place + 1) {
            if (child + 1 < heap.length && heap[child + 1].lastSeen < heap[child].lastSeen) {
                child++;
            }
            if (heap[child].lastSeen >= position) {
                break;
            }
            heap[place] = heap[child];
            heap[child] = first;
            place = child;
        }
    }
}
