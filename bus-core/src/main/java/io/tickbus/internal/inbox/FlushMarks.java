package io.tickbus.internal.inbox;

import org.agrona.collections.LongArrayList;

/** The sequences that flushes wait for. A worker ends a batch at each, so that none waits for later messages' handlers. */
final class FlushMarks {
    private final LongArrayList marks = new LongArrayList();
    private volatile boolean any;

    synchronized void add(long mark) {
        marks.addLong(mark);
        any = true;
    }

    synchronized void remove(long mark) {
        marks.fastUnorderedRemoveLong(mark);
        any = !marks.isEmpty();
    }

    /** Returns the first mark after {@code position}, or {@code limit} if that comes first. */
    long firstAfter(long position, long limit) {
        long first = limit;
        if (any) {
            synchronized (this) {
                for (int i = 0; i < marks.size(); i++) {
                    first = marks.getLong(i) > position ? Math.min(first, marks.getLong(i)) : first;
                }
            }
        }
        return first;
    }
}
