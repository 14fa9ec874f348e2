package io.tickbus.bench.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** One run on this JDK: first the turns, then JMH's forks. */
final class Run {
    @Mixin
    Turns turns = new Turns();

    @Mixin
    Rounds rounds = new Rounds();

    @Option(names = "--dir", paramLabel = "DIR", description = "Another directory for the results.")
    @Nullable
    Path directory;

    private final Set<Case> failed = new LinkedHashSet<>();

    Results measure(Schedule schedule, String usualDirectory) throws IOException, InterruptedException {
        turns.check();
        rounds.check();
        Path into = Files.createDirectories(directoryOr(usualDirectory));
        failed.addAll(turns.run(schedule, into));
        failed.addAll(rounds.run(Plan.steps(schedule::isForked), into));
        return Results.read(Results.fileOfThisJdk(into));
    }

    Path directoryOr(String usual) {
        return directory == null ? Path.of(usual) : directory;
    }

    int exitCode() {
        failed.forEach(id -> System.err.println("Failed, and left out of the results: " + id));
        return failed.isEmpty() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }
}
