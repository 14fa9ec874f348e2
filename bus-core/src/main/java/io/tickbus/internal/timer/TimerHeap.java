package io.tickbus.internal.timer;

import java.util.Arrays;

/**
 * A four-way min-heap of timer IDs, by deadline and then by ID, from which any timer can be removed.
 *
 * <p>Deadline and ID lie side by side in one array, so that sifting never visits a timer. Each change is one
 * {@link #settle}, which makes no call, so that a stack overflow cannot leave it half done.
 */
final class TimerHeap {
    private long[] entries = {};
    /** Each timer's place in the heap, by the index in its ID. */
    private int[] places = {};

    private int size;

    /** Makes room for the timers whose index is below {@code count}. */
    void reserve(int count) {
        entries = Arrays.copyOf(entries, 2 * count);
        places = Arrays.copyOf(places, count);
    }

    int size() {
        return size;
    }

    boolean anyDue(long now) {
        return size > 0 && entries[0] <= now;
    }

    int firstIndex() {
        return (int) entries[1] & Timers.MAX_PENDING;
    }

    long deadline(int index) {
        return entries[2 * places[index]];
    }

    void add(long id, long deadline) {
        settle(size, id, deadline, size + 1);
    }

    void postponeFirst(long deadline) {
        settle(0, entries[1], deadline, size);
    }

    void remove(int index) {
        int last = size - 1;
        settle(places[index], entries[2 * last + 1], entries[2 * last], last);
    }

    /** Puts an entry where it belongs, starting from the vacant {@code place}, in a heap of {@code newSize}. */
    private void settle(int place, long id, long deadline, int newSize) {
        long[] heap = entries;
        size = newSize;
        int vacant = place;
        while (vacant < newSize) {
            // IDs are compared by their difference, which stays right when they wrap around.
            int next = (vacant - 1) >> 2;
            if (vacant == 0
                    || heap[2 * next] < deadline
                    || (heap[2 * next] == deadline && heap[2 * next + 1] - id < 0)) {
                next = 4 * vacant + 1;
                int end = next + 4 < newSize ? next + 4 : newSize;
                for (int child = next + 1; child < end; child++) {
                    long lead = heap[2 * child] - heap[2 * next];
                    if (lead < 0 || (lead == 0 && heap[2 * child + 1] - heap[2 * next + 1] < 0)) {
                        next = child;
                    }
                }
                if (next >= newSize
                        || deadline < heap[2 * next]
                        || (deadline == heap[2 * next] && id - heap[2 * next + 1] < 0)) {
                    heap[2 * vacant] = deadline;
                    heap[2 * vacant + 1] = id;
                    places[(int) id & Timers.MAX_PENDING] = vacant;
                    return;
                }
            }
            heap[2 * vacant] = heap[2 * next];
            heap[2 * vacant + 1] = heap[2 * next + 1];
            places[(int) heap[2 * next + 1] & Timers.MAX_PENDING] = vacant;
            vacant = next;
        }
    }
}
