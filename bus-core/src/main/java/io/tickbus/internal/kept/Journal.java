package io.tickbus.internal.kept;

import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.state.Bookmark;
import io.tickbus.internal.state.RetainedValues;
import org.jspecify.annotations.Nullable;

/**
 * The copies of an inbox's kept messages, in order, and of the bystanders that a late handler may turn out to want.
 *
 * <p>A window of messages behind each kept one, no fewer than the bus's capacity, is noted as bystanders. A long pause can
 * add up to too many, and then every window is narrowed, since the nearest messages are the likeliest to be wanted.
 *
 * <p>Retained values and forgets are noted beyond the window, up to as many again, and a bookmark holds the values that
 * they replace. A late handler's {@code subscribeRetained} thus sees the state as it was. When one of those has to be
 * left out, the entries before it are no longer <em>exact</em>.
 *
 * <p>Entries leave from the front as soon as nothing before them is claimed. A sweep, of a few steps for each message,
 * takes out those further in, so a scope that stays paused does not make the pauses of others pile up.
 */
final class Journal {
    private static final int MIN_WINDOW = 1024;
    private static final int MIN_BYSTANDERS = 1 << 18;
    private static final int SWEEP_STEPS = 4;

    /** Counts the messages that the keeper has seen. Only the draining thread writes it. */
    volatile long place;
    /** The entry of the message that is being delivered, if it has one. */
    @Nullable
    KeptMessage current;

    /** The entries that have a claim. */
    int claimed;
    /** Whether an entry has lost its last claim since the last sweep began. */
    volatile boolean unswept;

    final int maxBystanders;
    /** Whether the windows have been narrowed, and nobody has been told. */
    boolean narrowed;

    private final RetainedValues retained;
    private final int fullWindow;
    private final StateBookmark bookmark;
    private @Nullable KeptMessage first;
    private @Nullable KeptMessage last;
    private @Nullable KeptMessage firstExact;
    private int size;
    private int window;
    private long windowEnd;
    private int stateLeft;
    private @Nullable KeptMessage sweeping;
    /** The last place that lies in the window of an entry which the sweep has passed. */
    private long sweptWindowEnd;
    /** How many more changes of state the sweep may leave for the first exact entry with a claim that it has passed. */
    private int stateToSpare;

    private static final class StateBookmark extends Bookmark {
        volatile long sequence;

        StateBookmark(int[] topics) {
            super(topics);
        }

        @Override
        protected long sequence() {
            return sequence;
        }
    }

    Journal(RetainedValues retained, int[] topics, int capacity, int maxCapacity) {
        this.retained = retained;
        window = fullWindow = Math.max(MIN_WINDOW, capacity);
        maxBystanders = Math.max(MIN_BYSTANDERS, Math.max(maxCapacity, 2 * capacity));
        bookmark = new StateBookmark(topics);
    }

    /** Tells the draining thread, with no lock, whether {@link #admitsBystander} has anything to do. */
    boolean mayNeed(Payload message) {
        return needsEveryMessage() || (firstExact != null && message.has(Header.STATE));
    }

    boolean needsEveryMessage() {
        return place <= windowEnd || unswept || sweeping != null;
    }

    /** Tells whether to note the message being delivered, although nobody has kept it yet. */
    boolean admitsBystander(Payload message) {
        boolean ofState = firstExact != null && message.has(Header.STATE);
        if (place <= windowEnd || (ofState && stateLeft-- > 0)) {
            return true;
        }
        if (ofState) {
            loseExactness();
        }
        return false;
    }

    void loseExactness() {
        if (firstExact != null) {
            firstExact = null;
            unswept = true;
            retained.remove(bookmark);
        }
    }

    /** Makes no call. */
    void append(KeptMessage entry) {
        entry.earlier = last;
        if (last == null) {
            first = entry;
        } else {
            last.later = entry;
        }
        last = entry;
        size++;
    }

    /** Opens the window behind the last entry, which is about to be claimed. */
    void openWindowAt(KeptMessage entry) {
        if (firstExact == null) {
            bookmark.sequence = entry.onBus;
            retained.add(bookmark);
            firstExact = entry;
        }
        window = size - claimed < maxBystanders / 4 ? fullWindow : window;
        windowEnd = place + window;
        stateLeft = fullWindow;
    }

    /** Tells whether the retained values as of an entry, and all their changes since, can still be had. */
    boolean isExactAt(KeptMessage entry) {
        return firstExact != null && entry.place >= firstExact.place;
    }

    /** Drops the entries that nothing before them is waiting for. */
    void trim() {
        if (claimed == 0) {
            clear();
        }
        while (first != null && first.claims == 0) {
            unlink(first);
        }
    }

    void sweep() {
        if (sweeping == null && size - claimed >= maxBystanders) {
            window = Math.max(1, Math.min(window / 2, maxBystanders / 2 / Math.max(1, claimed)));
            narrowed = unswept = true;
        }
        if (sweeping == null && unswept) {
            unswept = false;
            restartSweep();
        }
        for (int step = 0; step < SWEEP_STEPS && sweeping != null; step++) {
            KeptMessage entry = sweeping;
            sweeping = entry.later;
            if (entry.claims > 0) {
                sweptWindowEnd = entry.place + window;
                stateToSpare = isExactAt(entry) && stateToSpare == 0 ? fullWindow : stateToSpare;
            } else if (entry.isEmpty() || entry.place > sweptWindowEnd) {
                dropUnlessStateNeedsIt(entry);
            }
        }
    }

    private void dropUnlessStateNeedsIt(KeptMessage entry) {
        if (entry.has(Header.STATE) && isExactAt(entry)) {
            if (stateToSpare > 0 && --stateToSpare > 0) {
                return;
            }
            firstExact = entry; // which the unlinking passes on
            unswept = true;
        }
        unlink(entry);
    }

    /** Follows new claims on entries that a sweep may have passed. */
    void restartSweep() {
        sweeping = first;
        sweptWindowEnd = 0;
        stateToSpare = 0;
    }

    /** Returns the last entry, if it can serve as the anchor of one more catch-up at a sequence on the bus. */
    @Nullable
    KeptMessage anchorAt(long onBus) {
        return last != null && last.isEmpty() && last.place == place && last.onBus == onBus ? last : null;
    }

    private void unlink(KeptMessage entry) {
        KeptMessage later = entry.later;
        if (entry == firstExact) {
            if (later == null) {
                loseExactness();
            } else {
                bookmark.sequence = later.onBus;
                firstExact = later;
            }
        }
        entry.clear(); // a chain may still lead here
        if (entry.earlier == null) {
            first = later;
        } else {
            entry.earlier.later = later;
        }
        if (later == null) {
            last = entry.earlier;
        } else {
            later.earlier = entry.earlier;
        }
        entry.earlier = entry.later = null;
        sweeping = sweeping == entry ? later : sweeping;
        current = current == entry ? null : current;
        size--;
    }

    void clear() {
        loseExactness();
        first = last = current = sweeping = null;
        size = claimed = 0;
        windowEnd = 0;
        unswept = narrowed = false;
    }
}
