package io.tickbus.bench.suite;

import static io.tickbus.bench.suite.Section.BRIDGE;
import static io.tickbus.bench.suite.Section.ENTITIES;
import static io.tickbus.bench.suite.Section.FOOTPRINT;
import static io.tickbus.bench.suite.Section.FRAME;
import static io.tickbus.bench.suite.Section.GAME;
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

    private Targets() {}

    static List<Target> all() {
        Case random = new Case(FRAME, "mix=random", "tickbus");
        Case runs = new Case(FRAME, "mix=runs", "tickbus");
        Case records = random.with("tickbus-records");
        Case few = new Case(ENTITIES, "churn=0 entities=1000", "tickbus");
        Case many = new Case(ENTITIES, "churn=0 entities=100000", "tickbus");
        Case single = new Case(HANDOFF, "", "tickbus");
        Case batch = single.with("tickbus-batch");
        Case same = new Case(WORST_FRAME, "handlers=same", "tickbus");
        Case reordered = new Case(WORST_FRAME, "handlers=reordered", "tickbus");
        Case recorded = new Case(RECORD, "", "tickbus-record");
        Case played = recorded.with("tickbus-play");
        Case ipc = new Case(BRIDGE, "over=ipc", "tickbus");
        Case udp = new Case(BRIDGE, "over=udp", "tickbus");
        return List.of(
                new Ahead("frame-random", random, 1.25, "gdx-ai"),
                new Ahead("frame-random", random, 4, "naive"),
                new Ahead("frame-random", random, 2, "greenrobot"),
                new Ahead("frame-random", random, 1, "direct"),
                new AtMost("frame-random", random, Metric.TURN_ALLOCATED, NO_BYTES),
                new Ahead("frame-runs", runs, 1, "gdx-ai"),
                new Ahead("frame-runs", runs, 5, "naive"),
                new Ahead("frame-batch", random.with("tickbus-batch"), 1, "tickbus"),
                new Ahead("frame-batch", runs.with("tickbus-batch"), 1, "tickbus"),
                new Ahead("frame-dispatch", random.with("tickbus-dispatch"), 1, "gdx-ai"),
                new Ahead("frame-dispatch", runs.with("tickbus-dispatch"), 1, "gdx-ai"),
                new AtMost("frame-dispatch", random.with("tickbus-dispatch"), Metric.TURN_ALLOCATED, NO_BYTES),
                new Ahead("frame-records", records, 1.5, "greenrobot-records"),
                new AtMost("frame-records", records, Metric.TURN_ALLOCATED, RECORD_BYTES + NO_BYTES),
                new Ahead("frame-tracing", random.with("tickbus-tracing"), 0.5, "tickbus"),
                new Ahead("frame-tracing", runs.with("tickbus-tracing"), 0.5, "tickbus"),
                new AtMost("frame-tracing", random.with("tickbus-tracing"), Metric.TURN_ALLOCATED, NO_BYTES),
                new Ahead("game", new Case(GAME, "logger=false", "tickbus"), 1, "gdx-ai"),
                new Ahead("game-logger", new Case(GAME, "logger=true", "tickbus"), 1, "gdx-ai"),
                new Ahead("entities-1k", few, 1.5, "queue-map"),
                new Ahead("entities-100k", many, 1.5, "queue-map"),
                new AtMost("entities-100k", many, Metric.TURN_ALLOCATED, NO_BYTES),
                new AtMost("footprint", new Case(FOOTPRINT, "topics=10", "tickbus"), Metric.RETAINED, 128),
                new AtMost("footprint", new Case(FOOTPRINT, "topics=10000", "tickbus"), Metric.RETAINED, 128),
                new Ahead("handoff", single, 0.8, "disruptor-tuned"),
                new AtMost("handoff", single, Metric.TURN_ALLOCATED, NO_BYTES),
                new Ahead("handoff-batch", batch, 0.6, "disruptor-batch"),
                new Ahead("handoff-batch", batch, 0.6, "disruptor-tuned-batch"),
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
