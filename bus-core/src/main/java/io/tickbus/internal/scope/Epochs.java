package io.tickbus.internal.scope;

import org.jspecify.annotations.Nullable;

/**
 * Tells which from-now scopes a message was posted after. Opening such a scope marks the bus's last sequence, which
 * starts an epoch, and a message is of the last epoch that had begun when it was posted. The inbox's lock guards this.
 */
final class Epochs {
    private static final long NO_MARK = Long.MAX_VALUE;

    /** The messages after a sequence on the bus are of this epoch, or of a later one. */
    private static final class Mark {
        final long sequence;
        final long epoch;

        @Nullable
        Mark earlier;

        @Nullable
        Mark later;

        Mark(long sequence, long epoch) {
            this.sequence = sequence;
            this.epoch = epoch;
        }
    }

    // The marks that the inbox has yet to pass.
    private @Nullable Mark first;
    private @Nullable Mark last;

    private volatile long nextMark = NO_MARK;
    private volatile long newest;
    private long reached;

    /** Starts an epoch after a sequence, and returns it. It replaces the marks that no message separates from it. */
    long begin(long sequence) {
        Mark mark = new Mark(sequence, newest + 1);
        while (last != null && last.sequence >= sequence) {
            last = last.earlier;
        }
        mark.earlier = last;
        if (last == null) {
            first = mark;
            nextMark = sequence;
        } else {
            last.later = mark;
        }
        last = mark;
        newest = mark.epoch;
        return mark.epoch;
    }

    /** Any thread may call this. */
    boolean anyAhead() {
        return nextMark != NO_MARK;
    }

    /** Tells whether a message is of a later epoch than the one before it. Any thread may call this. */
    boolean passesMark(long sequence) {
        return sequence > nextMark;
    }

    /** Any thread may call this. */
    long newest() {
        return newest;
    }

    /** Returns the epoch of the message that the inbox is taking, and lets go of the marks before it. */
    long of(long sequence) {
        while (first != null && first.sequence < sequence) {
            reached = first.epoch;
            first = first.later;
        }
        if (first == null) {
            last = null;
        } else {
            first.earlier = null;
        }
        nextMark = first == null ? NO_MARK : first.sequence;
        return reached;
    }
}
