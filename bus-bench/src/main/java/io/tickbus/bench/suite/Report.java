package io.tickbus.bench.suite;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/** Writes a directory's README and charts from the JSON in it. */
final class Report {
    private static final String INTRODUCTION = """
            # Benchmark results

            This page and its charts are generated from the JSON beside them.

            ```sh
            ./mvnw -q -Pbench                                # prints the targets, as your machine meets them
            ./mvnw -q -Pbench -Dbench=full                   # measures everything again, on the JDK that runs Maven
            ./mvnw -q -Pbench -Dbench='full --only-targets'  # the same for the targets alone
            ./mvnw -q -Pbench -Dbench=report                 # only rewrites this page, with reasons.properties
            ./mvnw -q -Pbench -Dbench=--help                 # a part of the suite, longer or shorter runs
            ```

            ## Targets

            A target such as `4 x naive` asks for at least that many times the peer's speed. A verdict goes by the median.
            It has a question mark where the range spans the target, so that the run has not settled it.

            %s
            ## Method

            A message is an entity ID and three floats. Every handler adds what it read to a checksum, and a benchmark
            fails unless that equals a sum worked out with no bus. Each JVM has the default collector and a 256 MB heap.
            `tickbus-plain` is a bus built with `generateClasses(false)`, and `tickbus-tracing` one with
            `tracing(16_384)`.

            Forks that run seconds apart meet different noise, so ratios come from turns wherever a workload allows.
            A scenario's contenders share a JVM, each in a class loader of its own, and take short turns, every other
            round backwards. Each round gives one ratio. The warm-up ends when the JIT has gone quiet, or at its limit.
            The JIT does not compile alike each time, so the contenders of a target play in as many JVMs as the table
            below says; the others play in one.

            On one thread a turn follows an untimed third of its length, which fills the caches again. The clock is the
            thread's CPU time, which leaves out the collector's threads and so favours the contenders that allocate.
            Across threads it is the wall clock. There each turn starts new threads, runs untimed for three times the
            length given below, and is timed for twice that length.

            JMH times the contenders of the targets too, by the wall clock and in forks of their own: those are the
            columns marked JMH. Workloads that take no turns are measured by JMH alone.

            A figure is the median of the turns or forks, with their whole range in brackets; one with no brackets is of
            a single fork, or did not vary. Tickbus's lead is how many times better it did than that row, in bold where it
            lost. Bytes are those allocated on all threads. Charts and unlabelled columns are of %s.

            %s""";

    private Report() {}

    static void write(Path directory) throws IOException {
        List<Results> runs = Results.readAll(directory);
        Results first = runs.get(0);
        Comparison comparison = new Comparison(runs, reasons(directory.resolve("reasons.properties")));
        StringBuilder page = new StringBuilder(
                INTRODUCTION.formatted(Targets.table(Targets.all(), runs), first.name(), machines(runs)));
        for (Section section : Section.values()) {
            if (first.cases(section).isEmpty()) {
                continue;
            }
            String chart = section + ".png";
            Charts.write(first, section, directory.resolve(chart));
            page.append("\n## ")
                    .append(section)
                    .append("\n\n")
                    .append(section.description)
                    .append('\n');
            int cores = first.machine().cores();
            if (section.threads > cores) {
                page.append("\n**Oversubscribed**: " + section.threads + " threads on " + cores + " cores.\n");
            }
            page.append("\n![" + section.chartTitle + "](" + chart + ")\n").append(comparison.of(section));
        }
        Files.writeString(directory.resolve("README.md"), page);
    }

    private static Table machines(List<Results> runs) {
        Table table = new Table(List.of("Run", "Date", "Machine", "JDK", "Turns", "JMH forks"));
        for (Results run : runs) {
            Machine machine = run.machine();
            String hardware = machine.cpu() + ", " + machine.cores() + " cores, " + machine.os();
            table.add(List.of(
                    run.name(),
                    machine.date(),
                    hardware,
                    machine.jdk(),
                    run.turns().method(),
                    run.method()));
        }
        return table;
    }

    private static Map<String, String> reasons(Path file) throws IOException {
        Properties reasons = new Properties();
        if (Files.exists(file)) {
            try (Reader reader = Files.newBufferedReader(file)) {
                reasons.load(reader);
            }
        }
        return reasons.stringPropertyNames().stream().collect(Collectors.toMap(key -> key, reasons::getProperty));
    }
}
