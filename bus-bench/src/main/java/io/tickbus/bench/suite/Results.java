package io.tickbus.bench.suite;

import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One JDK's run, read back from the JSON of JMH and of the turns. */
record Results(String name, Machine machine, Map<Case, Entry> entries, Turns.Played turns) {
    record Entry(
            String benchmark,
            Map<String, String> params,
            int warmupIterations,
            String warmupTime,
            int measurementIterations,
            String measurementTime,
            Samples primaryMetric,
            Map<String, Samples> secondaryMetrics) {}

    /** The iterations of each fork. */
    record Samples(List<List<Double>> rawData) {}

    static Path fileOfThisJdk(Path directory) {
        return directory.resolve("jdk-" + Runtime.version().feature() + ".json");
    }

    static Path turnsBeside(Path results) {
        return results.resolveSibling("turns-" + results.getFileName());
    }

    /** Every run in the directory, the oldest JDK first. */
    static List<Results> readAll(Path directory) throws IOException {
        List<Results> runs = new ArrayList<>();
        if (Files.isDirectory(directory)) {
            try (Stream<Path> files = Files.list(directory)) {
                for (Path file : files.sorted().toList()) {
                    if (file.getFileName().toString().matches("jdk-\\d+\\.json")) {
                        runs.add(read(file));
                    }
                }
            }
        }
        if (runs.isEmpty()) {
            throw new IllegalArgumentException(directory + " holds no jdk-N.json; run the suite first");
        }
        return runs;
    }

    static Results read(Path file) throws IOException {
        Map<Case, Entry> entries = new LinkedHashMap<>();
        try {
            for (Entry entry : new Gson().fromJson(Files.readString(file), Entry[].class)) {
                entries.put(Case.of(entry.benchmark(), entry.params()), entry);
            }
        } catch (JsonParseException e) {
            throw new IllegalArgumentException(file + " is not JMH's JSON; run the suite again", e);
        }
        Turns.Played turns = Files.exists(turnsBeside(file))
                ? new Gson().fromJson(Files.readString(turnsBeside(file)), Turns.Played.class)
                : new Turns.Played("", List.of());
        return new Results(
                "JDK " + file.getFileName().toString().replaceAll("\\D", ""), Machine.beside(file), entries, turns);
    }

    List<Case> cases(Section section) {
        return Stream.concat(turns.timings().stream().map(Timing::id), entries.keySet().stream())
                .distinct()
                .filter(id -> id.section() == section)
                .toList();
    }

    Optional<Spread> figure(Case id, Metric metric) {
        return switch (metric) {
            case TURN_NANOS -> timing(id).map(timing -> new Spread(timing.nanos()));
            case TURN_RATE ->
                timing(id)
                        .map(timing -> new Spread(timing.nanos().stream()
                                .map(nanos -> 1000 / nanos)
                                .toList()));
            case TURN_ALLOCATED -> timing(id).map(timing -> new Spread(timing.bytes()));
            default -> ofJmh(id, metric);
        };
    }

    /** Empty if it was not measured. */
    String median(Case id, Metric metric) {
        return figure(id, metric).map(spread -> Spread.format(spread.median())).orElse("");
    }

    private Optional<Timing> timing(Case id) {
        return turns.timings().stream().filter(timing -> timing.id().equals(id)).findAny();
    }

    private Optional<Spread> ofJmh(Case id, Metric metric) {
        return Optional.ofNullable(entries.get(id))
                .map(entry -> metric.key.isEmpty()
                        ? entry.primaryMetric()
                        : entry.secondaryMetrics().get(metric.key))
                .map(samples -> new Spread(samples.rawData().stream()
                        .map(fork -> ofFork(fork, metric) * metric.scale)
                        .toList()));
    }

    Optional<Spread> ratio(Case dividend, Case divisor, Metric metric) {
        return figure(dividend, metric).flatMap(top -> figure(divisor, metric).map(top::over));
    }

    /** How many times better {@code ours} did. */
    Optional<Spread> lead(Case ours, Case theirs, Metric metric) {
        return metric.higherIsBetter() ? ratio(ours, theirs, metric) : ratio(theirs, ours, metric);
    }

    /** Allocation goes by the median iteration, because the last one also holds the tearing down. */
    private static double ofFork(List<Double> iterations, Metric metric) {
        return metric.isAllocation() ? Quantiles.median().compute(iterations) : Stats.meanOf(iterations);
    }

    String method() {
        return usualForks()
                + cases(Section.WORST_FRAME).stream()
                        .findFirst()
                        .flatMap(id -> figure(id, Metric.FIRST_LEVEL))
                        .map(forks -> "; " + forks.rounds().size() + " for " + Section.WORST_FRAME)
                        .orElse("");
    }

    private String usualForks() {
        return entries.values().stream()
                .filter(entry -> entry.warmupIterations() > 0)
                .min(Comparator.comparingInt(Entry::warmupIterations))
                .map(entry -> "%d a benchmark, with at least %d x %s of warm-up and %d x %s measured"
                        .formatted(
                                entry.primaryMetric().rawData().size(),
                                entry.warmupIterations(),
                                entry.warmupTime(),
                                entry.measurementIterations(),
                                entry.measurementTime()))
                .orElse("");
    }
}
