package io.tickbus.internal.timer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TimerHeapTest {
    private static final int ROOM = 128;

    private record Entry(long id, long deadline) {
        int index() {
            return (int) id & Timers.MAX_PENDING;
        }
    }

    @Test
    void firstIsTheEarliestAfterAnyChangeEvenAsIdsWrapAround() {
        SplittableRandom random = new SplittableRandom(1);
        TimerHeap heap = new TimerHeap();
        heap.reserve(ROOM);
        Entry[] byIndex = new Entry[ROOM];
        List<Entry> oldestFirst = new ArrayList<>();
        long step = Timers.MAX_PENDING + 1L;
        long serial = Long.MIN_VALUE - 10_000 * step;
        for (int i = 0; i < 50_000; i++) {
            int index = oldestFirst.isEmpty() || random.nextInt(3) > 0 ? random.nextInt(ROOM) : heap.firstIndex();
            Entry before = byIndex[index];
            serial += step;
            Entry after = before != null && random.nextBoolean() ? null : new Entry(serial | index, random.nextInt(50));
            if (after == null) {
                heap.remove(index);
            } else if (before == null) {
                heap.add(after.id(), after.deadline());
            } else {
                heap.replace(index, after.id(), after.deadline());
            }
            byIndex[index] = after;
            oldestFirst.remove(before);
            if (after != null) {
                oldestFirst.add(after);
            }

            // Of equal deadlines, min() keeps the oldest.
            oldestFirst.stream()
                    .min(Comparator.comparingLong(Entry::deadline))
                    .ifPresent(first -> assertThat(heap.firstIndex()).isEqualTo(first.index()));
        }
    }
}
