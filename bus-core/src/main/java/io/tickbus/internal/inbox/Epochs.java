package io.tickbus.internal.inbox;

import org.agrona.collections.LongArrayList;

/**
 * Keeps older messages from the scopes that hear only newer ones. Opening such a scope marks the bus's last sequence,
 * which starts an epoch, and a scope hears a message if it is of the scope's epoch or a later one. Once the inbox is
 * past every mark there is nothing to check. Guarded by the inbox's lock.
 */
final class Epochs {
    private static final long NO_MARK = Long.MAX_VALUE;

    private final Object lock;
    /** The sequences on the bus after which epochs begin, from the one after {@code first}. */
    private final LongArrayList marks = new LongArrayList(0, Long.MIN_VALUE);

    private long first;
    private volatile long newest;
    private volatile long reached;
    private volatile long nextMark = NO_MARK;

    Epochs(Object lock) {
        this.lock = lock;
    }

    /** Starts an epoch after {@code claimed}, for an inbox at {@code position}, and returns it. */
    long begin(long claimed, long position) {
        long epoch = newest + 1;
        if (nextMark == NO_MARK && claimed <= position) {
            first = epoch;
            reached = epoch;
        } else {
            marks.addLong(claimed);
            nextMark = nextMark == NO_MARK ? claimed : nextMark;
        }
        newest = epoch;
        return epoch;
    }

    /** Any thread may call this. */
    boolean anyAhead() {
        return nextMark != NO_MARK;
    }

    long newest() {
        return newest;
    }

    /** Returns the epoch of the message that the draining thread is taking. It takes the lock to pass a mark. */
    long of(long sequence) {
        if (sequence > nextMark) {
            synchronized (lock) {
                int passed = (int) (reached - first);
                while (passed < marks.size() && marks.getLong(passed) < sequence) {
                    passed++;
                }
                long next = passed < marks.size() ? marks.getLong(passed) : NO_MARK;
                long epoch = first + passed;
                if (next == NO_MARK) {
                    marks.clear();
                    first = epoch;
                }
                reached = epoch;
                nextMark = next;
            }
        }
        return reached;
    }

    /** Returns where a scope of {@code epoch} starts to hear, for an inbox at {@code position}. */
    long startOf(long epoch, long position) {
        return epoch > reached ? Math.max(position, marks.getLong((int) (epoch - first - 1))) : position;
    }
}
