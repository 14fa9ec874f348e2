package io.tickbus.internal.ring;

import static io.tickbus.harness.JdkTools.code;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.InsufficientCapacityException;
import com.lmax.disruptor.MultiProducerSequencer;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.Sequence;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the ring relies on and the Disruptor does not promise. If an upgrade fails here, reread {@code Ring}. */
class DisruptorContractTest {
    private static final int SIZE = 8;

    private final Sequence gate = new Sequence();
    private final RingBuffer<Object> ring =
            RingBuffer.createMultiProducer(Object::new, SIZE, new BusySpinWaitStrategy());

    private void startAfter(long sequence) {
        ring.addGatingSequences(gate);
        ring.claimAndGetPreallocated(sequence);
        gate.set(sequence);
    }

    /** A poster's claim is all that orders it with a worker that is falling asleep. */
    @Test
    void claimIsAVolatileCompareAndSetOnTheCursor() {
        assertThat(code(MultiProducerSequencer.class, "long tryNext(int)"))
                .filteredOn(line -> line.contains("disruptor/Sequence."))
                .extracting(line -> line.replaceAll(".*Sequence\\.(\\w+):.*", "$1"))
                .containsExactly("get", "compareAndSet");
        assertThat(calls(code(Sequence.class, "boolean compareAndSet(long, long)")))
                .singleElement()
                .asString()
                .contains("java/lang/invoke/VarHandle.compareAndSet:");
    }

    /** A call could overflow the stack, and leave a slot claimed that its poster knows nothing of. */
    @Test
    void claimMakesNoCallAfterItsCompareAndSet() {
        List<String> claim = code(MultiProducerSequencer.class, "long tryNext(int)");
        List<String> opcodesAfter = claim.stream()
                .dropWhile(line -> !line.contains("compareAndSet"))
                .skip(1)
                .map(line -> line.split("\\s+", -1)[1])
                .toList();

        assertThat(opcodesAfter).containsExactly("ifeq", "lload", "lreturn");
        assertThat(calls(code(RingBuffer.class, "long tryNext(int)")))
                .singleElement()
                .asString()
                .contains("Sequencer.tryNext");
    }

    /** Sealing claims exactly the free slots, which it counts as the gate plus the size minus the cursor. */
    @ParameterizedTest
    @ValueSource(longs = {-1, 5, (1L << 31) - 3, (1L << 32) - 3, 1L << 50})
    void claimSucceedsExactlyIfItEndsWithinOneLapOfTheGate(long start) throws InsufficientCapacityException {
        startAfter(start);
        Random random = new Random(start);

        for (int step = 0; step < 500; step++) {
            long cursor = ring.getCursor();
            int count = 1 + random.nextInt(SIZE);
            if (cursor + count <= gate.get() + SIZE) {
                assertThat(ring.tryNext(count)).isEqualTo(cursor + count).isEqualTo(ring.getCursor());
            } else {
                assertThatThrownBy(() -> ring.tryNext(count)).isSameAs(InsufficientCapacityException.INSTANCE);
                assertThat(ring.getCursor()).isEqualTo(cursor);
                gate.set(gate.get() + random.nextInt((int) (cursor - gate.get()) + 1));
            }
        }
    }

    /** A slot is published by a stamp of its own. */
    @Test
    void slotsAreClaimedAndReusedLapAfterLapWithoutPublish() throws InsufficientCapacityException {
        startAfter(-1);
        List<Object> slots = IntStream.range(0, SIZE).mapToObj(ring::get).toList();

        for (int sequence = 0; sequence < 10 * SIZE; sequence++) {
            assertThat(ring.tryNext(1)).isEqualTo(sequence).isEqualTo(ring.getCursor());
            assertThat(ring.get(sequence)).isSameAs(slots.get(sequence % SIZE));
            gate.set(Math.max(-1, sequence + 1L - SIZE));
        }
        assertThat(slots).doesNotHaveDuplicates();
    }

    private static List<String> calls(List<String> code) {
        return code.stream().filter(line -> line.contains(": invoke")).toList();
    }
}
