package io.tickbus.bench.suite;

import static io.tickbus.bench.suite.Section.ENTITIES;
import static io.tickbus.bench.suite.Section.FOOTPRINT;
import static io.tickbus.bench.suite.Section.FRAME;
import static io.tickbus.bench.suite.Section.HANDOFF;
import static io.tickbus.bench.suite.Section.LATENCY;
import static io.tickbus.bench.suite.Section.TIMERS;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Function;

/** What Tickbus sets out to reach, judged by the median of the rounds. */
final class Targets {
    static final String MOST_ENTITIES = "churn=0 entities=100000";

    /** JMH's own threads allocate some kilobytes an iteration, which the profiler spreads over the messages. */
    private static final double NO_BYTES = 0.1;

    private Targets() {}

    private record Target(String subject, String aim, Function<Results, Optional<Spread>> figure, DoublePredicate met) {
        String verdict(Results run) {
            return figure.apply(run)
                    .map(spread -> (met.test(spread.median()) ? "met: " : "**missed**: ") + spread)
                    .orElse("not measured");
        }
    }

    static Table table(List<Results> runs) {
        List<String> headings = new ArrayList<>(List.of("Benchmark", "Target"));
        runs.forEach(run -> headings.add(run.name()));
        Table table = new Table(headings);
        for (Target target : all()) {
            List<String> cells = new ArrayList<>(List.of(target.subject(), target.aim()));
            runs.forEach(run -> cells.add(target.verdict(run)));
            table.add(cells);
        }
        return table;
    }

    private static List<Target> all() {
        Case random = new Case(FRAME, "mix=random", "tickbus");
        Case runs = new Case(FRAME, "mix=runs", "tickbus");
        Case single = new Case(HANDOFF, "", "tickbus");
        Case batch = single.with("tickbus-batch");
        Case spin = new Case(LATENCY, "", "tickbus-spin");
        Case sleep = spin.with("tickbus-sleep");
        return List.of(
                ahead(random, 3, "naive"),
                ahead(runs, 5, "naive"),
                ahead(random, 1.5, "greenrobot"),
                ahead(runs, 1.5, "greenrobot"),
                ahead(random, 1, "gdx-ai"),
                ahead(runs, 1, "gdx-ai"),
                ahead(single, 3, "disruptor"),
                ahead(single, 8, "naive"),
                ahead(batch, 6, "disruptor"),
                within(spin, Metric.P50, "p50", 1.5, "disruptor-spin"),
                within(spin, Metric.P99, "p99", 1.5, "disruptor-spin"),
                atMost(sleep, Metric.P99, 2000),
                within(sleep, Metric.POST, "a post", 1, "tickbus-spin"),
                atMost(new Case(FOOTPRINT, "topics=10", "tickbus"), Metric.RETAINED, 128),
                atMost(new Case(FOOTPRINT, "topics=10000", "tickbus"), Metric.RETAINED, 128),
                within(new Case(ENTITIES, MOST_ENTITIES, "tickbus"), Metric.NANOS, "time", 2, "hash-map"),
                ahead(new Case(TIMERS, "cancelled=0 pending=100000", "tickbus"), 2, "gdx-ai"),
                ahead(new Case(TIMERS, "cancelled=50 pending=100000", "tickbus"), 2, "gdx-ai"),
                new Target(
                        "the worst Tickbus row without churn",
                        "0 bytes a message (under " + NO_BYTES + ", for JMH's own)",
                        Targets::mostAllocated,
                        bytes -> bytes < NO_BYTES));
    }

    private static Target ahead(Case ours, double times, String peer) {
        return new Target(
                ours.toString(),
                "at least " + plain(times) + " x the speed of " + peer,
                run -> run.lead(ours, ours.with(peer), ours.section().rankedBy()),
                lead -> lead >= times);
    }

    private static Target within(Case ours, Metric metric, String what, double times, String peer) {
        return new Target(
                ours.toString(),
                what + " at most " + plain(times) + " x that of " + peer,
                run -> run.ratio(ours, ours.with(peer), metric),
                ratio -> ratio <= times);
    }

    private static Target atMost(Case ours, Metric metric, double limit) {
        return new Target(
                ours.toString(),
                metric.heading + ": at most " + plain(limit),
                run -> run.figure(ours, metric),
                figure -> figure <= limit);
    }

    /** Subscribing allocates, so the rows that replace entities are not a steady state. */
    private static Optional<Spread> mostAllocated(Results run) {
        return run.entries().keySet().stream()
                .filter(id -> id.isTickbus() && !id.scenario().contains("churn=1"))
                .flatMap(id -> id.section().metrics.stream()
                        .filter(Metric::isAllocation)
                        .flatMap(metric -> run.figure(id, metric).stream()))
                .max(Comparator.comparingDouble(Spread::median));
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
