package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.OwnJvm;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag(OwnJvm.TAG)
class FeatureAllocationTest {
    @ParameterizedTest(name = "tracing {0}")
    @ValueSource(ints = {0, 64})
    void framesThatDispatchRetainPipelineStepAndSettleAllocateNothingOnAnyThread(int tracing) throws Exception {
        List<String> figures = OwnJvm.run(
                        FeatureAllocationMeter.class,
                        "-Xint",
                        "-XX:-UseTLAB",
                        "-D" + FeatureAllocationMeter.TRACING + "=" + tracing)
                .lines()
                .toList();

        assertThat(figures)
                .filteredOn(line -> !line.startsWith(FeatureAllocationMeter.CONTROL))
                .hasSize(8)
                .allMatch(line -> line.endsWith(": 0"));
        assertThat(figures).last().asString().matches(FeatureAllocationMeter.CONTROL + ".*: [1-9]\\d*");
    }
}
