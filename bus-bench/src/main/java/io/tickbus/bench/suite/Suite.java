package io.tickbus.bench.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The command line behind {@code ./mvnw -Pbench}. Its paths are relative to the root of the repository. */
@Command(name = "Suite", description = "Runs the Tickbus benchmarks in short turns within a JVM, and in JMH forks.")
public final class Suite {
    private static final String PUBLISHED = "jmh-results";
    private static final String SCRATCH = "bus-bench/target/results";
    private static final String DIRECTORY = "The directory of the results (default: ${DEFAULT-VALUE}).";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private Suite() {}

    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Suite()).setExecutionExceptionHandler((failure, command, parsed) -> {
            if (!(failure instanceof IllegalArgumentException)) {
                throw failure;
            }
            command.getErr().println(failure.getMessage());
            return CommandLine.ExitCode.USAGE;
        });
    }

    @Command(description = "Sets each target beside what is measured now.")
    int targets(
            @Parameters(
                            paramLabel = "ROW",
                            arity = "0..*",
                            description = "Such as batch-random or frame-runs (default: all).")
                    @Nullable
                    List<String> rows,
            @Mixin Run run)
            throws IOException, InterruptedException {
        List<Target> targets = Targets.of(rows == null ? List.of() : rows);
        Predicate<Case> wanted = Targets.measuredBy(targets);
        Results results = run.measure(new Schedule(wanted, wanted, 1, id -> false), SCRATCH);
        System.out.print("\n" + Targets.table(targets, List.of(results)));
        return run.exitCode();
    }

    @Command(description = "Everything, with tables and charts. Results from other JDKs stay, and are set beside it.")
    int full(
            @Option(names = "--only-targets", description = "Leaves out what no target needs.") boolean onlyTargets,
            @Option(names = "--fork-all", description = "Gives a JMH fork to every contender that takes turns.")
                    boolean forkAll,
            @Mixin Run run)
            throws IOException, InterruptedException {
        Predicate<Case> target = Targets.measuredBy(Targets.all());
        run.measure(
                new Schedule(target.or(id -> !onlyTargets), target, onlyTargets ? 1 : 2, target.or(id -> forkAll)),
                PUBLISHED);
        report(run.directoryOr(PUBLISHED));
        return run.exitCode();
    }

    @Command(description = "Runs a part of the suite and prints its tables.")
    int only(
            @Parameters(paramLabel = "REGEX", description = "Searched for in names such as \"frame mix=runs naive\".")
                    Pattern filter,
            @Option(names = "--jmh", description = "Runs JMH forks too where contenders take turns.") boolean jmh,
            @Mixin Run run)
            throws IOException, InterruptedException {
        Predicate<Case> wanted = id -> filter.matcher(id.toString()).find();
        if (Plan.steps(wanted).isEmpty()) {
            throw new IllegalArgumentException(
                    "no benchmark matches " + filter + "; try one of " + List.of(Section.values()));
        }
        Results results = run.measure(new Schedule(wanted, wanted, 1, id -> jmh), SCRATCH);
        for (Section section : Section.values()) {
            System.out.print(new Comparison(List.of(results), Map.of()).of(section));
        }
        return run.exitCode();
    }

    @Command(description = "Writes the README and the charts again from the JSON.")
    void report(
            @Option(names = "--dir", paramLabel = "DIR", defaultValue = PUBLISHED, description = DIRECTORY)
                    Path directory)
            throws IOException {
        Report.write(directory);
        System.out.println("\n" + Targets.table(Targets.all(), Results.readAll(directory)) + "\nWrote "
                + directory.resolve("README.md"));
    }
}
