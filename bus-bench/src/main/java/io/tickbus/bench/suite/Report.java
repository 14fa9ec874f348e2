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
            ./mvnw -q -Pbench -Dbench=full     # measures again, on the JDK that runs Maven
            ./mvnw -q -Pbench -Dbench=report   # only rewrites this page, with reasons.properties
            ./mvnw -q -Pbench -Dbench=--help   # a part of the suite, longer or shorter runs
            ```

            A message is an entity ID and three floats. Every handler adds what it read to a checksum, and a benchmark
            fails unless that equals a sum worked out with no bus. Each round gives every contender one fork, with the
            default collector and a 256 MB heap. A figure is the median of the rounds, with their range in brackets.
            Ratios are taken within each round. Tickbus's lead is how many times better it did than that row, in bold
            where it lost. Bytes are those allocated on all threads. Charts and unlabelled columns are of %s.

            %s
            ## Targets

            The target for batches is set against the Disruptor's single posts; the handoff table has its batches too.
            A verdict goes by the median. Where the range spans the target, the run has not settled it.

            %s""";

    private Report() {}

    static void write(Path directory) throws IOException {
        List<Results> runs = Results.readAll(directory);
        Results first = runs.get(0);
        Comparison comparison = new Comparison(runs, reasons(directory.resolve("reasons.properties")));
        StringBuilder page = new StringBuilder(
                INTRODUCTION.formatted(first.name(), machines(runs), Targets.table(Targets.all(), runs)));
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
        Table table = new Table(List.of("Run", "Date", "Machine", "JDK", "Rounds"));
        for (Results run : runs) {
            Machine machine = run.machine();
            String hardware = machine.cpu() + ", " + machine.cores() + " cores, " + machine.os();
            table.add(List.of(run.name(), machine.date(), hardware, machine.jdk(), run.method()));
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
