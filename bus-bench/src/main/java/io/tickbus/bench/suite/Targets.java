package io.tickbus.bench.suite;

import static io.tickbus.bench.suite.Section.BRIDGE;
import static io.tickbus.bench.suite.Section.ENTITIES;
import static io.tickbus.bench.suite.Section.FOOTPRINT;
import static io.tickbus.bench.suite.Section.FRAME;
import static io.tickbus.bench.suite.Section.HANDOFF;
import static io.tickbus.bench.suite.Section.RECORD;
import static io.tickbus.bench.suite.Section.SERVE;
import static io.tickbus.bench.suite.Section.WORST_FRAME;

import io.tickbus.bench.suite.Target.Ahead;
import io.tickbus.bench.suite.Target.AtMost;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The list of targets, and their table. */
final class Targets {
    /** Reading the counters allocates some hundred bytes a turn, which are spread over the messages. */
    private static final double NO_BYTES = 0.01;

    /** A header, an entity ID and three floats: the game's own record, with compressed class pointers. */
    private static final double RECORD_BYTES = 32;

    private static final String BATCHED = "tickbus-topic-batch";

    private Targets() {}

    static List<Target> all() {
        Case random = new Case(FRAME, "mix=random", "tickbus");
        Case runs = new Case(FRAME, "mix=runs", "tickbus");
        Case records = random.with("tickbus-records");
        Case randomBatched = random.with(BATCHED);
        Case few = new Case(ENTITIES, "churn=0 entities=1000", BATCHED);
        Case many = new Case(ENTITIES, "churn=0 entities=100000", "tickbus");
        Case churning = new Case(ENTITIES, "churn=1 entities=100000", "tickbus");
        Case handoff = new Case(HANDOFF, "", BATCHED);
        Case same = new Case(WORST_FRAME, "handlers=same", "tickbus");
        Case reordered = new Case(WORST_FRAME, "handlers=reordered", "tickbus");
        Case recorded = new Case(RECORD, "", "tickbus-record");
        Case played = recorded.with("tickbus-play");
        Case ipc = new Case(BRIDGE, "over=ipc", "tickbus");
        Case udp = new Case(BRIDGE, "over=udp", "tickbus");
        return List.of(
                new Ahead("batch-random", randomBatched, 3, "gdx-ai"),
                new Ahead("batch-random", randomBatched, 1.7, "disruptor-tuned"),
                new Ahead("batch-random", randomBatched, 0.95, "disruptor-tuned-batch"),
                new AtMost("batch-random", randomBatched, Metric.TURN_ALLOCATED, NO_BYTES),
                new Ahead("batch-runs", runs.with(BATCHED), 2.5, "gdx-ai"),
                new Ahead("batch-runs", runs.with(BATCHED), 1.2, "disruptor-tuned-batch"),
                new Ahead("batch-handoff", handoff, 1.5, "disruptor-tuned"),
                new Ahead("batch-handoff", handoff, 1.25, "disruptor-tuned-batch"),
                new Ahead("batch-handoff", handoff, 1, "jctools-tuned-batch"),
                new AtMost("batch-handoff", handoff, Metric.TURN_ALLOCATED, NO_BYTES),
                new Ahead("batch-entities", few, 0.95, "queue-map"),
                new Ahead("frame-random", random, 1.2, "gdx-ai"),
                new AtMost("frame-random", random, Metric.TURN_ALLOCATED, NO_BYTES),
                new Ahead("frame-runs", runs, 1.25, "gdx-ai"),
                new Ahead("frame-paused", random.with("tickbus-paused"), 0.8, "tickbus"),
                new Ahead("frame-drain-for", random.with("tickbus-drain-for"), 0.8, "tickbus"),
                new Ahead("frame-records", records, 1.5, "greenrobot-records"),
                new AtMost("frame-records", records, Metric.TURN_ALLOCATED, RECORD_BYTES + NO_BYTES),
                new Ahead("frame-tracing", random.with("tickbus-tracing"), 0.5, "tickbus"),
                new Ahead("frame-tracing", runs.with("tickbus-tracing"), 0.5, "tickbus"),
                new Ahead("frame-tracing", random.with("tickbus-tracing-records"), 0.5, "tickbus-records"),
                new Ahead("frame-tracing", random.with("tickbus-tracing-topic-batch"), 0.5, BATCHED),
                new AtMost("frame-tracing", random.with("tickbus-tracing"), Metric.TURN_ALLOCATED, NO_BYTES),
                new Ahead("entities-100k", many, 1.3, "queue-map"),
                new Ahead("entities-churn", churning, 0.75, "queue-map"),
                new AtMost("entities-100k", many, Metric.TURN_ALLOCATED, NO_BYTES),
                new AtMost("footprint", new Case(FOOTPRINT, "topics=10", "tickbus"), Metric.RETAINED, 128),
                new AtMost("footprint", new Case(FOOTPRINT, "topics=10000", "tickbus"), Metric.RETAINED, 128),
                new AtMost("worst-frame", same, Metric.FIRST_LEVEL, 8),
                new AtMost("worst-frame", same, Metric.LATER_LEVELS, 2),
                new AtMost("worst-frame", reordered, Metric.LATER_LEVELS, 2),
                new Ahead("record", recorded, 0.334, "tickbus"),
                new AtMost("record", recorded, Metric.TURN_ALLOCATED, NO_BYTES),
                new Ahead("record", played, 0.334, "tickbus"),
                new AtMost("record", played, Metric.TURN_ALLOCATED, NO_BYTES),
                new Ahead("bridge", ipc, 0.4, "aeron"),
                new AtMost("bridge", ipc, Metric.TURN_ALLOCATED, NO_BYTES),
                new Ahead("bridge", udp, 1, "aeron"),
                new AtMost("bridge", udp, Metric.TURN_ALLOCATED, NO_BYTES),
                new AtMost("serve", new Case(SERVE, "over=ipc", "tickbus"), Metric.TURN_ALLOCATED, NO_BYTES));
    }

    /** The targets of these rows, or all of them if none is named. */
    static List<Target> of(List<String> rows) {
        List<String> known = all().stream().map(Target::row).distinct().toList();
        for (String row : rows) {
            if (!known.contains(row)) {
                throw new IllegalArgumentException("no target is named " + row + "; try one of " + known);
            }
        }
        return all().stream()
                .filter(target -> rows.isEmpty() || rows.contains(target.row()))
                .toList();
    }

    static Predicate<Case> measuredBy(List<Target> targets) {
        return id -> targets.stream().anyMatch(target -> target.cases().contains(id));
    }

    static Table table(List<Target> targets, List<Results> runs) {
        List<String> headings = new ArrayList<>(List.of("Benchmark", "Target"));
        runs.forEach(run -> headings.addAll(List.of(run.name(), "ns, ours to theirs")));
        Table table = new Table(headings);
        for (Target target : targets) {
            List<String> cells = new ArrayList<>(List.of(target.ours().toString(), target.aim()));
            runs.forEach(run -> cells.addAll(List.of(target.verdict(run), target.detail(run))));
            table.add(cells);
        }
        return table;
    }
}
