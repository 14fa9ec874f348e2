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

    boolean anyDue(long now) {
        return size > 0 && entries[0] <= now;
    }

    int firstIndex() {
        return (int) entries[1] & Timers.MAX_PENDING;
    }

    void add(long id, long deadline) {
        settle(size, id, deadline, size + 1);
    }

    /** Puts another entry in the place of the timer with this index. */
    void replace(int index, long id, long deadline) {
        settle(places[index], id, deadline, size);
    }

    void remove(int index) {
        int last = size - 1;
        settle(places[index], entries[2 * last + 1], entries[2 * last], last);
    }

    /**
     * Puts an entry where it belongs, starting from the vacant {@code place}, in a heap of {@code newSize}.
     *
     * <p>Entry a precedes b if {@code deadlineA - deadlineB + ((idA - idB) >> 63)} is negative. That needs no branch,
     * and stays right when IDs wrap around.
     */
    private void settle(int place, long id, long deadline, int newSize) {
        long[] heap = entries;
        size = newSize;
        int vacant = place;
        while (vacant < newSize) {
            int next = (vacant - 1) >> 2;
            if (vacant == 0 || heap[2 * next] - deadline + ((heap[2 * next + 1] - id) >> 63) < 0) {
                int first = 4 * vacant + 1;
                next = first;
                for (int child = first + 1; child < first + 4 && child < newSize; child++) {
                    long lead = heap[2 * child] - heap[2 * next] + ((heap[2 * child + 1] - heap[2 * next + 1]) >> 63);
                    next += (child - next) & (int) (lead >> 63);
                }
                if (next >= newSize || deadline - heap[2 * next] + ((id - heap[2 * next + 1]) >> 63) < 0) {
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
