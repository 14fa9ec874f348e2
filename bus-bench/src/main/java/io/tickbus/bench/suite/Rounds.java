package io.tickbus.bench.suite;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import picocli.CommandLine.Option;

/**
 * Gives every step one fork a round, every other round backwards. JMH alone would run a contender's forks back to back,
 * and a noisy minute would then fall on that contender only.
 */
final class Rounds {
    /** About what it takes to start a fork, until the first ones have been timed. */
    private static final long FORK_MILLIS = 900;

    @Option(names = "--rounds", description = "Forks of each benchmark (default: ${DEFAULT-VALUE}).")
    int rounds = 1;

    @Option(names = "--cold-rounds", description = "Forks of the worst frame (default: ${DEFAULT-VALUE}).")
    int coldRounds = 3;

    @Option(names = "--warmups", description = "Warm-up iterations; some get double (default: ${DEFAULT-VALUE}).")
    int warmups = 4;

    @Option(names = "--iterations", description = "Measured iterations in a fork (default: ${DEFAULT-VALUE}).")
    int iterations = 3;

    @Option(names = "--millis", description = "Length of an iteration (default: ${DEFAULT-VALUE}).")
    int millis = 250;

    void check() {
        atLeast(1, rounds, "--rounds");
        atLeast(1, coldRounds, "--cold-rounds");
        atLeast(0, warmups, "--warmups");
        atLeast(1, iterations, "--iterations");
        atLeast(1, millis, "--millis");
    }

    /** Saves after every round. Returns the cases that failed, which are left out of the results. */
    List<Case> run(List<Plan.Step> steps, Path directory) throws IOException {
        Map<Plan.Step, List<BenchmarkResult>> forks = new LinkedHashMap<>();
        steps.forEach(step -> forks.put(step, new ArrayList<>()));
        if (steps.isEmpty()) {
            save(forks, directory);
            return List.of();
        }
        List<Case> failed = new ArrayList<>();
        int total = steps.stream().mapToInt(this::rounds).sum();
        int done = 0;
        long start = System.nanoTime();
        long guess = steps.stream()
                                .mapToLong(step -> (long) (warmups(step) + iterations) * millis)
                                .sum()
                        / steps.size()
                + FORK_MILLIS;
        System.out.printf("%d benchmarks, %d JMH forks: about %s%n", steps.size(), total, clock(total * guess));
        for (int round = 0; round < Math.max(rounds, coldRounds); round++) {
            for (Plan.Step step : round % 2 == 0 ? steps : Lists.reverse(steps)) {
                if (round >= rounds(step)) {
                    continue;
                }
                String outcome;
                try {
                    RunResult result = new Runner(options(step).build()).runSingle();
                    forks.getOrDefault(step, new ArrayList<>()).addAll(result.getBenchmarkResults());
                    outcome = figure(step.id().section(), result);
                } catch (RunnerException e) {
                    forks.remove(step);
                    failed.add(step.id());
                    outcome = "FAILED\n" + Throwables.getStackTraceAsString(e);
                }
                long each = (guess + (System.nanoTime() - start) / 1_000_000) / (++done + 1);
                System.out.printf(
                        "%3d/%d %6s left  %-48s %s%n", done, total, clock((total - done) * each), step.id(), outcome);
            }
            save(forks, directory);
        }
        return failed;
    }

    private ChainedOptionsBuilder options(Plan.Step step) {
        ChainedOptionsBuilder options = step.options().forks(1).addProfiler(GCProfiler.class);
        options.jvmArgs(Turns.inheritedOptions().toArray(String[]::new));
        if (step.benchmark().getMode() == Mode.SingleShotTime) {
            return options;
        }
        // A benchmark that asks for one iteration gets it, as long as the others' together.
        int parts = step.benchmark().getMeasurementIterations().orElse(0) == 1 ? 1 : iterations;
        return options.warmupIterations(warmups(step))
                .warmupTime(TimeValue.milliseconds(millis))
                .measurementIterations(parts)
                .measurementTime(TimeValue.milliseconds((long) millis * iterations / parts));
    }

    private int rounds(Plan.Step step) {
        return step.id().section() == Section.WORST_FRAME ? coldRounds : rounds;
    }

    /** Frame gives the JIT 64 handlers to compile, and in handoff and fan it competes with busy threads for a core. */
    private int warmups(Plan.Step step) {
        return switch (step.id().section()) {
            case FRAME, MANY_TOPICS, GAME, HANDOFF, FAN -> 2 * warmups;
            case BRIDGE, SERVE, ROUND_TRIP -> 4 * warmups; // two JVMs compile, beside four busy threads
            default -> warmups;
        };
    }

    /** Writes JMH's own JSON, in which a benchmark's n-th fork is the one of round n. */
    private static void save(Map<Plan.Step, List<BenchmarkResult>> forks, Path directory) throws IOException {
        List<RunResult> results = forks.values().stream()
                .map(each -> new RunResult(each.get(0).getParams(), each))
                .toList();
        Path json = Results.fileOfThisJdk(directory);
        try (PrintStream out = new PrintStream(json.toFile(), StandardCharsets.UTF_8)) {
            ResultFormatFactory.getInstance(ResultFormatType.JSON, out).writeOut(results);
        }
        // The file gets published, and the path of a JDK often holds a user's name.
        Files.writeString(json, Files.readString(json).replaceAll("(\"jvm\" : )\".*\"", "$1\"java\""));
        Machine.current().saveBeside(json);
    }

    /** Shows each iteration, so that a fork that was still warming up stands out. */
    private static String figure(Section section, RunResult result) {
        Metric metric = section.metrics.stream()
                .filter(each -> !each.isFromTurns())
                .findFirst()
                .orElseThrow();
        return result.getAggregatedResult().getIterationResults().stream()
                .map(each -> each.getSecondaryResults()
                        .getOrDefault(metric.key, each.getPrimaryResult())
                        .getScore())
                .map(score -> Spread.format(score * metric.scale))
                .collect(Collectors.joining(" ", metric.heading + ": ", ""));
    }

    static void atLeast(int least, int value, String option) {
        if (value < least) {
            throw new IllegalArgumentException(option + " is " + value + "; give " + least + " or more");
        }
    }

    private static String clock(long millis) {
        return "%d:%02d".formatted(millis / 60_000, millis / 1000 % 60);
    }
}
