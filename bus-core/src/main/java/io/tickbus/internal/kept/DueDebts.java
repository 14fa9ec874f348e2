package io.tickbus.internal.kept;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The debts that are due, in a binary heap. No change of it makes a call, so a stack overflow cannot leave one half done. */
final class DueDebts {
    private static final @Nullable Debt[] NONE = {};

    private @Nullable Debt[] heap = NONE;
    private int size;

    @Nullable
    Debt first() {
        return size == 0 ? null : heap[0];
    }

    /** Makes room for this many, so that making a debt due needs no memory. */
    void reserve(int count) {
        if (count > heap.length) {
            heap = Arrays.copyOf(heap, 2 * count);
        }
    }

    void clear() {
        heap = NONE;
        size = 0;
    }

    /** Gives a debt new keys, and puts it in its place if it is {@code due} or else takes it out. */
    @SuppressWarnings("NullAway") // the heap has no gaps
    void set(Debt debt, long when, long rank, boolean due) {
        debt.when = when;
        debt.rank = rank;
        int place = debt.inHeap;
        Debt moving = debt;
        if (place < 0) {
            if (!due) {
                return;
            }
            place = size++;
        } else if (!due) {
            debt.inHeap = -1;
            moving = heap[--size];
            heap[size] = null;
            if (moving == debt) {
                return;
            }
        }
        // The gap sinks to a leaf, and the debt then rises from there.
        for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
            Debt a = heap[child];
            Debt b = child + 1 < size ? heap[child + 1] : a;
            boolean second =
                    b.when != a.when ? b.when < a.when : b.rank != a.rank ? b.rank < a.rank : b.serial < a.serial;
            heap[place] = second ? b : a;
            heap[place].inHeap = place;
            place = second ? child + 1 : child;
        }
        while (place > 0) {
            Debt a = heap[(place - 1) / 2];
            Debt b = moving;
            if (!(b.when != a.when ? b.when < a.when : b.rank != a.rank ? b.rank < a.rank : b.serial < a.serial)) {
                break;
            }
            heap[place] = a;
            a.inHeap = place;
            place = (place - 1) / 2;
        }
        heap[place] = moving;
        moving.inHeap = place;
    }
}
