package io.tickbus.bench.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;

/** Runs the benchmarks through JMH in this JVM, where a wrong checksum fails the trial. */
@Timeout(120)
class EveryBenchmarkTest {
    private static final List<Plan.Step> STEPS = Plan.steps(id -> true);

    static Stream<Named<Plan.Step>> steps() {
        // The worst frame takes seconds, so one case stands for it here. WrongChecksumTest plays the others briefly.
        Case worst = new Case(Section.WORST_FRAME, "handlers=same", "tickbus");
        return STEPS.stream()
                .filter(step ->
                        step.id().section() != worst.section() || step.id().equals(worst))
                .map(step -> Named.of(step.id().toString(), step));
    }

    @ParameterizedTest
    @MethodSource("steps")
    void deliversItsChecksumAndGivesTheFiguresOfTheReport(Plan.Step step) throws RunnerException {
        RunResult result = runOnce(step);

        List<String> counters = step.id().section().metrics.stream()
                .filter(metric -> !metric.key.isEmpty() && metric != Metric.ALLOCATED)
                .map(metric -> metric.key)
                .toList();
        assertThat(result.getPrimaryResult().getSampleCount()).isOne();
        assertThat(result.getSecondaryResults().keySet()).containsExactlyInAnyOrderElementsOf(counters);
    }

    @Test
    void anExceptionInABenchmarkFailsTheRun() {
        Plan.Step typo = new Plan.Step(STEPS.get(0).benchmark(), Map.of("contender", "tikbus", "mix", "runs"));

        assertThatThrownBy(() -> runOnce(typo))
                .extracting(Throwables::getStackTraceAsString)
                .asString()
                .contains("no contender \"tikbus\"");
    }

    private static RunResult runOnce(Plan.Step step) throws RunnerException {
        return new Runner(step.options()
                        .forks(0)
                        .mode(Mode.SingleShotTime)
                        .warmupIterations(0)
                        .measurementIterations(1)
                        .build())
                .runSingle();
    }
}
