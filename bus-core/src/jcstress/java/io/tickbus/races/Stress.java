package io.tickbus.races;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.openjdk.jcstress.JCStress;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;

/**
 * Runs the jcstress tests, and fails unless each one took samples: jcstress alone succeeds when no test matches, or
 * when there are too few cores to run one.
 *
 * <pre>./mvnw -pl bus-core -Pjcstress [-Djcstress.mode=quick] [-Djcstress.tests=REGEX]</pre>
 */
public final class Stress {
    private static final List<String> PRESETS = List.of("sanity", "quick", "default", "tough", "stress");
    /** Brief forks, each warming up through the interpreter and both compilers. A preset makes dozens for a test. */
    private static final String SHORT = "-m quick -sc false -jvmArgs -XX:+TieredCompilation -iters 2 -time 1000";

    private Stress() {}

    /** Takes a mode, which is {@code short} or a preset of jcstress, and a regular expression that selects tests. */
    public static void main(String[] args) throws Exception {
        String mode = args[0];
        require(
                mode.equals("short") || PRESETS.contains(mode),
                "jcstress.mode is \"" + mode + "\"; give short or one of " + PRESETS);
        List<String> arguments = new ArrayList<>(List.of((mode.equals("short") ? SHORT : "-m " + mode).split(" ")));
        // Few samples between two looks at the clock, since on a busy machine each may cost a time slice.
        arguments.addAll(List.of("-strideCount", "2", "-t", args[1]));
        Options options = new Options(arguments.toArray(String[]::new));
        require(options.parse(), "jcstress refused " + arguments);

        JCStress jcstress = new JCStress(options);
        Set<String> selected = jcstress.getTests();
        require(!selected.isEmpty(), "no jcstress test matches \"" + args[1] + "\"; change jcstress.tests");
        require(options.getCPUCount() >= 2, "no jcstress test can run on one core; use a machine with two");
        jcstress.run(); // throws if a test fails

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

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            System.err.println(otherwise);
            System.exit(1);
        }
    }
}
