package io.tickbus.internal.route;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tickbus.harness.StepCounter;
import java.lang.management.ManagementFactory;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No cost grows with what is unrelated to it. The costs are steps run and bytes allocated, never time. */
class UnrelatedCostTest {
    private static final int SMALL = 100;
    private static final int LARGE = 10_000;
    /** A hundredfold crowd may double a logarithm, or triple that of the inboxes. */
    private static final int ALLOWED_GROWTH = 4;

    private static final StepCounter LIBRARY = new StepCounter();
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private record Cost(long steps, long bytes) {}

    static Stream<String> work() {
        return Crowds.WORK.keySet().stream().filter(name -> !name.equals(Crowds.CONTROL));
    }

    @ParameterizedTest
    @MethodSource("work")
    void costDoesNotGrowWithTheCrowd(String name) throws Exception {
        assertThat(cost(name, SMALL).steps())
                .as("a rehearsal, which loads the classes")
                .isPositive();
        Cost small = cost(name, SMALL);
        Cost large = cost(name, LARGE);

        assertThat(large.steps()).as("steps, against %s", small).isLessThan(ALLOWED_GROWTH * small.steps());
        assertThat(large.bytes()).as("bytes, against %s", small).isLessThan(ALLOWED_GROWTH * small.bytes() + LARGE);
    }

    @Test
    void counterSeesACostThatDoesGrow() throws Exception {
        assertThat(cost(Crowds.CONTROL, LARGE).steps())
                .isGreaterThan(50 * cost(Crowds.CONTROL, SMALL).steps());
    }

    private static Cost cost(String name, int crowd) throws ReflectiveOperationException {
        BiFunction<String, Integer, Runnable> crowds = LIBRARY.instantiate(Crowds.class);
        Runnable work = crowds.apply(name, crowd);
        long steps = StepCounter.steps();
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        work.run();
        return new Cost(StepCounter.steps() - steps, THREADS.getCurrentThreadAllocatedBytes() - bytes);
    }
}
