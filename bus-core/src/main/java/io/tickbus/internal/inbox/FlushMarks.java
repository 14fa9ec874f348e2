package io.tickbus.internal.inbox;

import io.tickbus.internal.util.Nap;
import org.jspecify.annotations.Nullable;

/**
 * The threads that wait for a worker, in the order of the sequences that they wait for. The worker ends a batch at each
 * such mark, so that none waits for later messages' handlers, and then wakes them.
 */
final class FlushMarks {
    /** One thread's wait. */
    static final class Mark {
        final Nap nap = new Nap();

        private @Nullable Thread thread;
        private long sequence;
        private long requests;
        private @Nullable Mark earlier;
        private @Nullable Mark later;
    }

    private static final int MAX_SPARES = 8;

    private volatile boolean any;
    private @Nullable Mark first;
    private @Nullable Mark last;
    private @Nullable Mark spares;
    private int spareCount;

    /** The caller then looks at the worker's progress. The worker does the reverse, so one sees the other. */
    synchronized Mark add(long sequence, long requests) {
        Thread thread = Thread.currentThread();
        Mark mark = spares == null ? new Mark() : spares;
        spareCount -= spares == null ? 0 : 1;
        spares = mark.later;
        mark.thread = thread;
        mark.sequence = sequence;
        mark.requests = requests;
        Mark earlier = last;
        while (earlier != null && earlier.sequence > sequence) {
            earlier = earlier.earlier;
        }
        mark.earlier = earlier;
        mark.later = earlier == null ? first : earlier.later;
        if (mark.later == null) {
            last = mark;
        } else {
            mark.later.earlier = mark;
        }
        if (earlier == null) {
            first = mark;
        } else {
            earlier.later = mark;
        }
        any = true;
        return mark;
    }

    synchronized void remove(Mark mark) {
        unlink(mark);
        if (spareCount < MAX_SPARES) {
            spareCount++;
            mark.later = spares;
            spares = mark;
        }
    }

    private void unlink(Mark mark) {
        if (mark.thread == null) {
            return;
        }
        if (mark.earlier == null) {
            first = mark.later;
        } else {
            mark.earlier.later = mark.later;
        }
        if (mark.later == null) {
            last = mark.earlier;
        } else {
            mark.later.earlier = mark.earlier;
        }
        any = first != null;
        mark.thread = null;
        mark.earlier = mark.later = null;
    }

    /** Returns the first mark after {@code position}, or {@code limit} if that comes first. */
    long firstAfter(long position, long limit) {
        if (!any) {
            return limit;
        }
        synchronized (this) {
            Mark mark = first;
            while (mark != null && mark.sequence <= position) {
                mark = mark.later;
            }
            return mark == null ? limit : Math.min(limit, mark.sequence);
        }
    }

    /** Wakes those who wait for no more than has been handled. */
    void wakeUpTo(long handled, long requestsHandled) {
        if (!any) {
            return;
        }
        synchronized (this) {
            Mark mark = first;
            while (mark != null && mark.sequence <= handled) {
                Mark later = mark.later;
                if (mark.requests <= requestsHandled) {
                    mark.nap.wake(mark.thread);
                    unlink(mark);
                }
                mark = later;
            }
        }
    }
}
