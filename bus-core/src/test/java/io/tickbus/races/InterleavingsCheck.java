package io.tickbus.races;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Model checking of {@link TinyBus}. Lincheck switches threads at shared accesses but assumes sequential consistency,
 * so fences are left to the jcstress tests. It is slow, so by default this only samples the first scenario of each bus.
 * To sample them all, as CI does, and to search them deeply and with random ones of three threads too:
 *
 * <pre>
 * ./mvnw -pl bus-core test-compile surefire:test@lincheck -Dlincheck.scenarios=all
 * ./mvnw -pl bus-core -Plincheck
 * </pre>
 */
@Timeout(value = 1, unit = TimeUnit.HOURS)
class InterleavingsCheck {
    private static final int INTERLEAVINGS = Integer.getInteger("lincheck.interleavings", 60);
    private static final String WRITTEN_SCENARIOS = System.getProperty("lincheck.scenarios", "first");
    private static final int RANDOM_SCENARIOS = Integer.getInteger("lincheck.random", 0);

    /** These work only on what one thread owns, so a switch inside them would be a wasted run. */
    private static final String[] CONFINED = {
        Numbered.class.getName(),
        Checks.class.getName(),
        Text.class.getName(),
        "io.tickbus.internal.monitor.JfrFlight",
        "java.lang.StringBuilder"
    };

    @Test
    void fixedRingActsAsIfOneCallRanAtATime() {
        check(
                TinyBus.Fixed.class,
                // before | one thread | another | after
                "post 1, post 2 | take | tryPost 3 | takeRest",
                " | close, take | post 1 | takeRest",
                " | close | take | takeRest",
                "post 1 | tryPost 2 | tryPost 3 | takeRest",
                "post 1 | take, take | tryPostPair 2 | takeRest",
                "tryPostRun 1, take | take | tryPost 3 | takeRest",
                "post 1, post 2 | take | closeMain, post 3 | takeRest",
                "closeMain | open | post 1, post 2, post 3 | takeLate, takeLate");
    }

    @Test
    void growingRingActsAsIfOneCallRanAtATime() {
        check(
                TinyBus.Growing.class,
                "post 1 | post 2 | open | post 3, takeLate",
                " | subscribe, post 1 | take | takeRest",
                "post 1 | post 2 | close, takeRest | takeRest",
                "post 1 | post 2 | tryThenPost 3 | takeRest",
                "post 1 | post 2 | take, post 3 | takeRest",
                "post 1, subscribe | unsubscribe, post 2 | take, take | takeRest");
    }

    @Test
    void retainedValuesChangeAtOneInstant() {
        check(
                TinyBus.Retaining.class,
                "retain 1 | retain 2 | openRetained | takeRetained, takeRetained, takeRetained",
                "retain 1 | retain 2, take | retained | retained",
                "retain 1, openRetained | retain 2, retained | takeRetained | takeRetained, takeRetained",
                "retain 1 | forget | retain 2 | retained, takeRest");
    }

    @Test
    void stagesTakeEachMessageOnceAndInTurn() {
        check(
                TinyBus.Staged.class,
                "post 1, take | takeOnly | takeLast | takeLast",
                "postOther | post 1 | takeOnly | takeOnly, takeOnly",
                "post 1 | postRun 2 | post 3, takeOnly | takeOnly, takeRest",
                "post 1, takeOnly | take | takeLast | takeLast",
                "post 1, take | closeOnly | takeLast | takeLast",
                "post 1 | post 2 | settle | takeOnly, take");
    }

    private static void check(Class<? extends TinyBus> type, String... scenarios) {
        ModelCheckingOptions options = new ModelCheckingOptions()
                .invocationsPerIteration(INTERLEAVINGS)
                .iterations(RANDOM_SCENARIOS)
                .threads(3)
                .actorsBefore(2)
                .actorsPerThread(2)
                .actorsAfter(4)
                .minimizeFailedScenario(false)
                // The first run also rewrites classes, which on a busy machine could pass for a hang.
                .invocationTimeout$lincheck(TimeUnit.MINUTES.toMillis(3))
                .addGuarantee(forClasses(CONFINED).allMethods().ignore());
        for (String scenario : chosen(List.of(scenarios))) {
            List<List<Actor>> parts = Arrays.stream(scenario.split("\\|"))
                    .map(part -> calls(type, part))
                    .toList();
            int last = parts.size() - 1;
            options.addCustomScenario(
                    new ExecutionScenario(parts.get(0), parts.subList(1, last), parts.get(last), null));
        }
        options.check(type);
    }

    private static List<String> chosen(List<String> scenarios) {
        return switch (WRITTEN_SCENARIOS) {
            case "first" -> scenarios.subList(0, 1);
            case "all" -> scenarios;
            default ->
                throw new IllegalArgumentException(
                        "lincheck.scenarios is \"" + WRITTEN_SCENARIOS + "\"; give first or all");
        };
    }

    private static List<Actor> calls(Class<?> type, String part) {
        return Arrays.stream(part.split(","))
                .filter(call -> !call.isBlank())
                .map(call -> call(type, List.of(call.strip().split(" "))))
                .toList();
    }

    private static Actor call(Class<?> type, List<String> words) {
        Method operation = Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(words.get(0)))
                .findFirst()
                .orElseThrow();
        return new Actor(operation, words.stream().skip(1).map(Integer::valueOf).toList());
    }
}
