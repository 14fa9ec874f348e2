package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.OwnJvm;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(OwnJvm.TAG)
class AllocationTest {
    /** Lines such as {@code "SPIN worker, batches: 0 0"}: the bytes on the posting and on the receiving thread. */
    private static List<String> figures;

    @BeforeAll
    static void measure() throws Exception {
        figures = OwnJvm.run(AllocationMeter.class, "-Xint", "-XX:-UseTLAB")
                .lines()
                .toList();
    }

    @Test
    void steadyFramesAllocateNothingOnEitherThread() {
        assertThat(figures)
                .filteredOn(line -> !line.contains("control"))
                .hasSize(8 * 11)
                .allMatch(line -> line.endsWith(": 0 0"));
    }

    @Test
    void meterSeesAnAllocationOnTheThreadThatMadeIt() {
        assertThat(figures)
                .filteredOn(line -> line.contains(AllocationMeter.POSTER_CONTROL))
                .hasSize(8)
                .allMatch(line -> line.matches("inbox.*: [1-9]\\d* \\d+|.*worker.*: [1-9]\\d* 0"));
        assertThat(figures)
                .filteredOn(line -> line.contains(AllocationMeter.HANDLER_CONTROL))
                .hasSize(8)
                .allMatch(line -> line.matches("inbox.*: \\d+ [1-9]\\d*|.*worker.*: 0 [1-9]\\d*"));
    }
}
