package io.tickbus.bench.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The command line behind {@code ./mvnw -Pbench}. Its paths are relative to the root of the repository. */
@Command(name = "Suite", description = "Runs the Tickbus benchmarks in alternating rounds of forks.")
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

    @Command(name = "short", description = "Tickbus against the naive bus, with iterations twice as long: two minutes.")
    int brief(@Mixin Rounds rounds) throws IOException {
        rounds.millis *= 2;
        Path directory = Path.of(SCRATCH);
        List<Case> failed = rounds.run(Plan.steps(Pattern.compile("^(frame|handoff) .*(tickbus|naive)$")), directory);
        System.out.print("\n" + Comparison.againstNaive(Results.read(Results.fileOfThisJdk(directory))));
        return exitCode(failed);
    }

    @Command(description = "Everything, with tables and charts. Results from other JDKs stay, and are set beside it.")
    int full(
            @Mixin Rounds rounds,
            @Option(names = "--dir", paramLabel = "DIR", defaultValue = PUBLISHED, description = DIRECTORY)
                    Path directory)
            throws IOException {
        List<Case> failed = rounds.run(Plan.steps(Pattern.compile("")), directory);
        report(directory);
        return exitCode(failed);
    }

    @Command(description = "Runs a part of the suite and prints its tables.")
    int only(
            @Parameters(paramLabel = "REGEX", description = "Searched for in names such as \"frame mix=runs naive\".")
                    Pattern filter,
            @Mixin Rounds rounds,
            @Option(names = "--dir", paramLabel = "DIR", defaultValue = SCRATCH, description = DIRECTORY)
                    Path directory)
            throws IOException {
        List<Plan.Step> steps = Plan.steps(filter);
        if (steps.isEmpty()) {
            throw new IllegalArgumentException(
                    "no benchmark matches " + filter + "; try one of " + List.of(Section.values()));
        }
        List<Case> failed = rounds.run(steps, directory);
        Comparison comparison = new Comparison(List.of(Results.read(Results.fileOfThisJdk(directory))), Map.of());
        for (Section section : Section.values()) {
            System.out.print(comparison.of(section));
        }
        return exitCode(failed);
    }

    @Command(description = "Writes the README and the charts again from the JSON.")
    void report(
            @Option(names = "--dir", paramLabel = "DIR", defaultValue = PUBLISHED, description = DIRECTORY)
                    Path directory)
            throws IOException {
        Report.write(directory);
        System.out.println(
                "\n" + Targets.table(Results.readAll(directory)) + "\nWrote " + directory.resolve("README.md"));
    }

    private static int exitCode(List<Case> failed) {
        failed.forEach(id -> System.err.println("Failed, and left out of the results: " + id));
        return failed.isEmpty() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }
}
