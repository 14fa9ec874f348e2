package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tickbus.harness.StepCounter;
import java.lang.management.ManagementFactory;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What can pile up costs the same for each item, however many there are. The costs are steps and bytes, never time. */
class PileTest {
    private static final int SMALL = 100;
    private static final int LARGE = 10_000;
    /** A hundredfold pile may double a logarithm, and be just past the doubling of an array. */
    private static final int ALLOWED_GROWTH = 3;

    private static final StepCounter LIBRARY = new StepCounter();
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private record Cost(int handled, long stepsEach, long bytesEach) {}

    static Stream<String> piles() {
        return Piles.WORK.keySet().stream()
                .filter(name -> !name.equals(Piles.CONTROL))
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("piles")
    void pileGrowsLinearly(String name) throws Exception {
        assertThat(cost(name, SMALL).handled())
                .as("in a rehearsal, which loads the classes")
                .isEqualTo(SMALL);
        Cost small = cost(name, SMALL);
        Cost large = cost(name, LARGE);

        assertThat(large.handled()).isEqualTo(LARGE);
        assertThat(large.stepsEach()).as("steps").isLessThan(ALLOWED_GROWTH * small.stepsEach());
        assertThat(large.bytesEach()).as("bytes").isLessThan(ALLOWED_GROWTH * small.bytesEach());
    }

    @Test
    void workThatGrowsFasterIsSeen() throws Exception {
        assertThat(cost(Piles.CONTROL, LARGE).stepsEach())
                .isGreaterThan(ALLOWED_GROWTH * cost(Piles.CONTROL, SMALL).stepsEach());
    }

    private static Cost cost(String name, int size) throws ReflectiveOperationException {
        ToIntBiFunction<String, Integer> piles = LIBRARY.instantiate(Piles.class);
        long steps = StepCounter.steps();
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        int handled = piles.applyAsInt(name, size);
        return new Cost(
                handled,
                (StepCounter.steps() - steps) / size,
                (THREADS.getCurrentThreadAllocatedBytes() - bytes) / size);
    }
}
