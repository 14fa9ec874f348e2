package io.tickbus.bench.suite;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.gson.Gson;
import io.tickbus.bench.Workload;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Measures ratios. Forks that run seconds apart meet different noise, so here a scenario's contenders share a JVM and
 * take turns of some milliseconds, and each round of turns gives one ratio.
 */
final class Turns {
    private static final Pattern ALLOWED_CORE = Pattern.compile("Cpus_allowed_list:\\s*(\\d+)");

    @Option(
            names = "--jvms",
            description = "JVMs in which a scenario is played (default: 2 for the whole suite, else 1).")
    @Nullable
    Integer jvms;

    @Option(names = "--turns", description = "Timed turns of a contender in a JVM (default: ${DEFAULT-VALUE}).")
    int turns = 11;

    @Option(
            names = "--warm-turns",
            description = "Rounds of warm-up, tripled while the JIT is busy (default: ${DEFAULT-VALUE}).")
    int warmups = 10;

    @Option(names = "--turn-millis", description = "Length of a turn on one thread (default: ${DEFAULT-VALUE}).")
    int millis = 30;

    record Played(String method, List<Timing> timings) {}

    void check() {
        Rounds.atLeast(1, requireNonNullElse(jvms, 1), "--jvms");
        Rounds.atLeast(1, turns, "--turns");
        Rounds.atLeast(0, warmups, "--warm-turns");
        Rounds.atLeast(1, millis, "--turn-millis");
    }

    /** Saves the timings. Returns the cases of the scenarios that failed, which are left out. */
    List<Case> run(Schedule schedule, Path directory) throws IOException, InterruptedException {
        int jvms = requireNonNullElse(this.jvms, schedule.jvms());
        Map<Case, Timing> timings = new LinkedHashMap<>();
        List<Case> failed = new ArrayList<>();
        for (int jvm = 0; jvm < jvms; jvm++) {
            for (List<Case> cases : scenarios(jvm == 0 ? schedule.wanted() : schedule.repeated())) {
                long start = System.nanoTime();
                List<Timing> played = fork(new Match(cases, warmups, turns, millis));
                played.forEach(timing -> timings.merge(timing.id(), timing, Timing::followedBy));
                failed.addAll(played.isEmpty() ? cases : List.of());
                System.out.printf(
                        "turns %d/%d  %-40s %.1f s%n",
                        jvm + 1, jvms, cases.get(0).title(), (System.nanoTime() - start) / 1e9);
            }
        }
        failed.forEach(timings::remove);
        String method = "%d of %d ms in a JVM, after at most %d of warm-up; JVMs for a target: %d"
                .formatted(turns, millis, Match.LONGEST_WARM_UP * warmups, jvms);
        Files.writeString(
                Results.turnsBeside(Results.fileOfThisJdk(directory)),
                new Gson().toJson(new Played(method, List.copyOf(timings.values()))) + "\n");
        return failed;
    }

    private static Collection<List<Case>> scenarios(Predicate<Case> filter) {
        return Plan.steps(filter.and(id -> id.section().takesTurns())).stream()
                .map(Plan.Step::id)
                .collect(groupingBy(Case::title, LinkedHashMap::new, toList()))
                .values();
    }

    /** The new JVM gets this one's options, so a profiler or a property reaches it. Returns nothing if it fails. */
    private static List<Timing> fork(Match match) throws IOException, InterruptedException {
        Path file = Files.createTempFile("match", ".json");
        try {
            Files.writeString(file, new Gson().toJson(match));
            List<String> command =
                    new ArrayList<>(match.cases().get(0).section() == Section.BRIDGE ? onOneCore() : List.of());
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(List.of(Workload.MIN_HEAP, Workload.MAX_HEAP, Workload.TOUCH_HEAP, Workload.FOR_AERON));
            command.addAll(inheritedOptions());
            command.addAll(
                    List.of("-cp", System.getProperty("java.class.path"), Match.class.getName(), file.toString()));
            return new ProcessBuilder(command).inheritIO().start().waitFor() == 0
                    ? List.of(new Gson().fromJson(Files.readString(file), Timing[].class))
                    : List.of();
        } finally {
            Files.delete(file);
        }
    }

    /**
     * Returns what confines a command and its children to one core, which is nothing but on Linux. Between cores, the
     * ratio of two processes goes by where the scheduler and the host have just put their threads.
     */
    private static List<String> onOneCore() throws IOException {
        Path status = Path.of("/proc/self/status");
        Matcher allowed = ALLOWED_CORE.matcher(Files.exists(status) ? Files.readString(status) : "");
        return allowed.find() ? List.of("taskset", "--cpu-list", allowed.group(1)) : List.of();
    }

    static List<String> inheritedOptions() {
        List<String> options =
                new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
        if (Runtime.version().feature() >= 24) {
            // JMH and JCTools use Unsafe, and every fork would print four lines about it.
            options.add("--sun-misc-unsafe-memory-access=allow");
        }
        return options;
    }
}
