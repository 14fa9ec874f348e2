package io.tickbus.internal.inbox;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.agrona.collections.LongArrayList;

/**
 * The threads that wait for a worker, each with the sequence that it waits for. The worker ends a batch at each such
 * mark, so that none waits for later messages' handlers, and then wakes them.
 */
final class FlushMarks {
    private final List<Thread> threads = new ArrayList<>();
    private final LongArrayList marks = new LongArrayList();
    private volatile boolean any;

    /** The caller then looks at the worker's progress. The worker does the reverse, so one sees the other. */
    synchronized void add(long mark) {
        marks.ensureCapacity(marks.size() + 1);
        threads.add(Thread.currentThread());
        marks.addLong(mark);
        any = true;
    }

    synchronized void remove() {
        int place = threads.lastIndexOf(Thread.currentThread());
        marks.removeAt(place);
        threads.remove(place);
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

    void wakeUpTo(long handled) {
        if (any) {
            synchronized (this) {
                for (int i = 0; i < marks.size(); i++) {
                    if (marks.getLong(i) <= handled) {
                        LockSupport.unpark(threads.get(i));
                    }
                }
            }
        }
    }
}
