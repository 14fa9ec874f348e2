package io.tickbus;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/**
 * Joins a route's calls into one method handle. The JVM compiles a handle that is invoked often into code of its own,
 * in which the handlers are constants and are inlined: one indirect jump a message, not an interface call a handler.
 */
final class Fusion {
    /** More would not be inlined anyway. */
    static final int MAX_STEPS = 8;

    /** The JVM gives a handle its own code, which allocates, after 127 calls. */
    private static final int PRIMING_CALLS = 130;

    private static final MethodHandle RUN;

    static {
        try {
            // A method of the JDK, since a shrinker may rename ours.
            RUN = MethodHandles.publicLookup().findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private Fusion() {}

    /** Has the JVM build the machinery now, rather than in the middle of a frame. */
    static void prepare() {
        fuse(List.of(() -> {}, () -> {}));
    }

    /** Runs the steps many times, so that all allocation is over when it returns. They must do nothing meanwhile. */
    static MethodHandle fuse(List<Runnable> steps) {
        MethodHandle all = RUN.bindTo(steps.get(0));
        for (Runnable step : steps.subList(1, steps.size())) {
            all = MethodHandles.foldArguments(RUN.bindTo(step), all);
        }
        for (int i = 0; i < PRIMING_CALLS; i++) {
            run(all);
        }
        return all;
    }

    static void run(MethodHandle fused) {
        try {
            fused.invokeExact();
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new AssertionError("a Runnable threw a checked exception", checked);
        }
    }
}
