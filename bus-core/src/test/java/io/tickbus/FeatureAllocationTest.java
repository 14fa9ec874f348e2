package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.OwnJvm;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(OwnJvm.TAG)
class FeatureAllocationTest {
    @Test
    void framesThatDispatchRetainPipelineStepAndSettleAllocateNothingOnAnyThread() throws Exception {
        List<String> figures = OwnJvm.run(FeatureAllocationMeter.class, "-Xint", "-XX:-UseTLAB")
                .lines()
                .toList();

        assertThat(figures)
                .filteredOn(line -> !line.startsWith(FeatureAllocationMeter.CONTROL))
                .hasSize(8)
                .allMatch(line -> line.endsWith(": 0"));
        assertThat(figures).last().asString().matches(FeatureAllocationMeter.CONTROL + ".*: [1-9]\\d*");
    }
}
