package io.tickbus.bench.suite;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Lists what the suite runs: every combination of every benchmark's parameters, a scenario's contenders side by side. */
final class Plan {
    private static final Set<String> ADDRESSING =
            Set.of("tickbus", "tickbus-topic-batch", "tickbus-array", "queue-map", "hash-map", "gdx-ai");
    private static final Set<String> OBSTACLES =
            Set.of("tickbus-paused", "tickbus-only", "tickbus-after", "tickbus-drain-for");

    private Plan() {}

    record Step(BenchmarkListEntry benchmark, Map<String, String> parameters) {
        Case id() {
            return Case.of(benchmark.getUsername(), parameters);
        }

        ChainedOptionsBuilder options() {
            ChainedOptionsBuilder options = new OptionsBuilder()
                    .include(Pattern.quote(benchmark.getUsername()) + "$")
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT);
            parameters.forEach(options::param);
            return options;
        }
    }

    static List<Step> steps(Predicate<Case> filter) {
        return BenchmarkList.defaultList()
                .getAll(OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT), List.of())
                .stream()
                .sorted(Comparator.comparing(benchmark -> Section.of(benchmark.getUsername())))
                .flatMap(benchmark -> combinations(benchmark).stream().map(values -> new Step(benchmark, values)))
                .filter(step -> addsSomething(step.id()) && filter.test(step.id()))
                .toList();
    }

    /** A peer in front of the hash map costs the sum of the two, which one scenario shows, as it does what an obstacle costs. */
    private static boolean addsSomething(Case id) {
        if (OBSTACLES.contains(id.contender())) {
            return id.scenario().equals("mix=random");
        }
        return id.section() != Section.ENTITIES
                || ADDRESSING.contains(id.contender())
                || id.scenario().equals("churn=0 entities=100000");
    }

    private static List<Map<String, String>> combinations(BenchmarkListEntry benchmark) {
        List<Map.Entry<String, String[]>> parameters =
                new ArrayList<>(benchmark.getParams().get().entrySet());
        parameters.sort(Comparator.comparing(parameter -> parameter.getKey().equals(Case.CONTENDER)));
        List<Map<String, String>> combinations = List.of(Map.of());
        for (Map.Entry<String, String[]> parameter : parameters) {
            List<Map<String, String>> longer = new ArrayList<>();
            for (Map<String, String> combination : combinations) {
                for (String value : parameter.getValue()) {
                    Map<String, String> next = new HashMap<>(combination);
                    next.put(parameter.getKey(), value);
                    longer.add(next);
                }
            }
            combinations = longer;
        }
        return combinations;
    }
}
