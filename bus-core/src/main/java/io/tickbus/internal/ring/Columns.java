package io.tickbus.internal.ring;

import java.util.Arrays;

/**
 * The messages of a ring's runs, which lie side by side here and not in their slots. So a flush is a few bulk copies,
 * and a reader on another core fetches a third as many cache lines.
 *
 * <p>A run claims a slot for each message, as any post does, and a message's place here is that of its slot. Only two of
 * the slots are written. Each has the run's header, its topic and its last sequence:
 *
 * <pre>
 * sequence   20          21    22    23
 * slots      stamped     -     -     not stamped
 * afterRun   -           24    24    24
 * targets    orc         elf   imp   bat
 * </pre>
 *
 * The first slot's stamp publishes the whole run, since nobody asks about a sequence before the one ahead of it is known
 * to be published. But a reader may stop in the middle, and the first slot may be used again before it comes back. It
 * then finds the last slot through {@code afterRun}, and that one is not given back until everyone has left the run.
 */
public final class Columns {
    // As in a run.
    public final long[] targets;
    public final int[] words;

    /** For each message but a run's first, the sequence after the run. What an earlier lap left is too low to count. */
    private final long[] afterRun;

    Columns(int size) {
        targets = new long[size];
        words = new int[size * Run.INTS];
        afterRun = new long[size];
    }

    /** Copies the first {@code count} messages of a run, which has claimed the sequences from {@code first}. */
    void write(Run run, long first, int count) {
        int index = indexOf(first);
        int unwrapped = Math.min(count, targets.length - index);
        copy(run, 0, index, unwrapped);
        Arrays.fill(afterRun, index + 1, index + unwrapped, first + count);
        if (unwrapped < count) {
            copy(run, unwrapped, 0, count - unwrapped);
            Arrays.fill(afterRun, 0, count - unwrapped, first + count);
        }
    }

    private void copy(Run run, int from, int to, int count) {
        System.arraycopy(run.targets, from, targets, to, count);
        System.arraycopy(run.words, from * Run.INTS, words, to * Run.INTS, count * Run.INTS);
    }

    /** Returns the last sequence of the run that goes on with {@code sequence}, or a lower one if none does. */
    long endOfRunAt(long sequence) {
        return afterRun[indexOf(sequence)] - 1;
    }

    public long target(long sequence) {
        return targets[indexOf(sequence)];
    }

    public long word0(long sequence) {
        return Run.word0(words, indexOf(sequence));
    }

    public long word1(long sequence) {
        return Run.word1(words, indexOf(sequence));
    }

    /** Returns {@code end}, or the last sequence before the columns wrap, if that lies between the two. */
    public long unwrappedEnd(long start, long end) {
        return Math.min(end, start | (targets.length - 1));
    }

    public int indexOf(long sequence) {
        return (int) sequence & (targets.length - 1);
    }
}
