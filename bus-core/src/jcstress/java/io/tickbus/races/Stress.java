package io.tickbus.races;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.openjdk.jcstress.JCStress;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.TestExecutor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.runners.TestConfig;
import org.openjdk.jcstress.infra.runners.TestList;
import org.openjdk.jcstress.os.Scheduler;
import org.openjdk.jcstress.os.SchedulingClass;
import org.openjdk.jcstress.os.topology.Topology;
import org.openjdk.jcstress.vm.CompileMode;

/**
 * Runs the jcstress tests, and then their {@link Twins}. It fails unless each test took samples, since jcstress alone
 * succeeds when no test matches or there are too few cores, and unless each twin gave a forbidden outcome.
 *
 * <pre>./mvnw -pl bus-core -Pjcstress [-Djcstress.mode=quick] [-Djcstress.tests=REGEX]</pre>
 */
public final class Stress {
    private static final List<String> MODES =
            List.of("short", "twins", "sanity", "quick", "default", "tough", "stress");
    /** Brief forks, each warming up through the interpreter and both compilers. A preset makes dozens for a test. */
    private static final String SHORT = "-m quick -sc false -jvmArgs -XX:+TieredCompilation -iters 1 -time 1000";

    private static final String TWIN = "-m quick -sc false -iters 1 -time 500";
    /** One nearly always does. The others keep a bad moment of the machine from failing the build. */
    private static final int FORKS_OF_A_TWIN = 40;

    private Stress() {}

    /**
     * Takes a mode, a regular expression that selects tests, and the folder of bus-core. The mode is {@code short}, a
     * preset of jcstress, or {@code twins} to run those alone.
     */
    public static void main(String[] args) throws Exception {
        String mode = args[0];
        require(MODES.contains(mode), "jcstress.mode is \"" + mode + "\"; give one of " + MODES);
        Options ofTwins = options(TWIN, args[1]);
        Set<String> selected = new JCStress(ofTwins).getTests();
        require(!selected.isEmpty(), "no jcstress test matches \"" + args[1] + "\"; change jcstress.tests");
        require(ofTwins.getCPUCount() >= 2, "no jcstress test can run on one core; use a machine with two");
        Map<Twin, Path> twins = compileTwins(selected, Path.of(args[2]));

        if (!mode.equals("twins")) {
            runTests(options(mode.equals("short") ? SHORT : "-m " + mode, args[1]), selected);
        }
        List<Twin> uncaught = new ArrayList<>();
        for (Map.Entry<Twin, Path> twin : twins.entrySet()) {
            if (!isCaught(twin.getKey(), twin.getValue(), ofTwins)) {
                uncaught.add(twin.getKey());
            }
        }
        require(uncaught.isEmpty(), "no forbidden outcome came of " + uncaught);
        System.out.println(twins.size() + " weakened twins ran and were caught");
    }

    private static Options options(String flags, String tests) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(flags.split(" ")));
        // Few samples between two looks at the clock, since on a busy machine each may cost a time slice.
        arguments.addAll(List.of("-strideCount", "2", "-t", tests));
        arguments.addAll(List.of("-pth", "false")); // touching the whole heap first is much of a brief fork's time
        Options options = new Options(arguments.toArray(String[]::new));
        require(options.parse(), "jcstress refused " + arguments);
        return options;
    }

    private static Map<Twin, Path> compileTwins(Set<String> selected, Path module) throws IOException {
        Map<Twin, Path> compiled = new LinkedHashMap<>();
        Set<String> single = new TreeSet<>(selected);
        for (Twin twin : Twins.ALL) {
            if (selected.contains(twin.test().getName())) {
                single.remove(twin.test().getName());
                compiled.put(twin, twin.compile(module));
            }
        }
        require(single.isEmpty(), "these jcstress tests have no twin: " + single + "; add one to Twins.java");
        return compiled;
    }

    private static void runTests(Options options, Set<String> selected) throws Exception {
        new JCStress(options).run(); // throws if a test fails

        Set<String> idle = new TreeSet<>(selected);
        DiskReadCollector results = new DiskReadCollector(options.getResultFile(), result -> {
            if (result.getTotalCount() > 0) {
                idle.remove(result.getName());
            }
        });
        results.dump();
        results.close();
        require(idle.isEmpty(), "these jcstress tests took no sample: " + idle + "; see the output above");
        System.out.println(selected.size() + " jcstress tests ran and passed");
    }

    /** A twin that throws or hangs is not caught: only a forbidden outcome shows that the test sees the race. */
    private static boolean isCaught(Twin twin, Path classes, Options options) throws IOException {
        for (int fork = 1; fork <= FORKS_OF_A_TWIN; fork++) {
            TestResult result = fork(twin, classes, options);
            List<String> forbidden = result.grading().gradingResults.values().stream()
                    .filter(outcome -> outcome.expect == Expect.FORBIDDEN && outcome.count > 0)
                    .map(outcome -> "\"" + outcome.id + "\" " + outcome.count + " times")
                    .toList();
            System.out.printf("%s, fork %d: %s in %d samples%n", twin, fork, forbidden, result.getTotalCount());
            if (!forbidden.isEmpty()) {
                return true;
            }
            result.getMessages().forEach(System.out::println);
        }
        return false;
    }

    /** Goes past {@link JCStress#run}, which would start dozens of JVMs to probe the machine again for each twin. */
    private static TestResult fork(Twin twin, Path classes, Options options) throws IOException {
        Scheduler scheduler = new Scheduler(Topology.get(), options.getCPUCount());
        SchedulingClass cores = scheduler
                .scheduleClasses(2, options.getCPUCount(), options.affinityMode())
                .get(0);
        // A JVM goes by the last class path that it is given.
        List<String> flags = List.of("-cp", classes + File.pathSeparator + System.getProperty("java.class.path"));
        TestConfig config =
                new TestConfig(options, TestList.getInfo(twin.test().getName()), 0, flags, CompileMode.UNIFIED, cores);
        InProcessCollector results = new InProcessCollector();
        new TestExecutor(options.verbosity(), results, scheduler).runAll(List.of(config));
        return results.getTestResults().iterator().next();
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            System.err.println("[ERROR] " + otherwise);
            System.exit(1);
        }
    }
}
