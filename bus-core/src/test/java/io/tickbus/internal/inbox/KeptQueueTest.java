package io.tickbus.internal.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.PriorityQueue;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeptQueueTest {
    @Property(tries = 100, seed = "1")
    void heapGivesTheQueuesByKey(@ForAll long seed) {
        Random random = new Random(seed);
        PriorityQueue<Long> expected = new PriorityQueue<>();
        KeptQueue heap = null;

        for (int step = 0; step < 300 || heap != null; step++) {
            if (step < 300 && (heap == null || random.nextInt(3) > 0)) {
                KeptQueue queue = new KeptQueue(null);
                queue.key = random.nextInt(100);
                expected.add(queue.key);
                heap = KeptQueue.merge(heap, queue);
            } else {
                assertThat(heap.key).isEqualTo(expected.remove());
                heap = KeptQueue.merge(heap.left, heap.right);
            }
        }
        assertThat(expected).isEmpty();
    }
}
