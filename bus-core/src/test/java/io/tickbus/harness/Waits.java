package io.tickbus.harness;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.Reference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for conditions that offer no latch, such as a thread's state. */
public final class Waits {
    /** Only a failing test waits this long. Mutation testing, where most runs fail, shortens it. */
    public static final long PATIENCE_SECONDS = Long.getLong("tickbus.test.patience", 30);

    private Waits() {}

    /** Allocates nothing while it waits. */
    public static void await(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > SECONDS.toNanos(PATIENCE_SECONDS)) {
                throw new AssertionError("gave up waiting until " + what);
            }
            LockSupport.parkNanos(100_000);
        }
    }

    public static void awaitCollected(List<? extends Reference<?>> references) {
        await("the objects are collected", () -> {
            System.gc();
            return references.stream().allMatch(reference -> reference.get() == null);
        });
    }

    /** Fails, naming the survivors, unless the collector clears all these references. */
    public static void assertCollected(Map<String, ? extends Reference<?>> references) {
        Map<String, Reference<?>> alive = new TreeMap<>(references);
        // A JIT keeps a class, and so its loader, while it has one of its methods to compile. Collections with no
        // pause between them would starve it. Graal keeps what it has compiled until it has been idle for some seconds.
        boolean graal = System.getProperty("java.vendor.version", "").contains("GraalVM");
        for (int attempt = 0; attempt < 20 && !alive.isEmpty(); attempt++) {
            LockSupport.parkNanos(MILLISECONDS.toNanos(attempt == 0 ? 0 : graal && attempt > 2 ? 2000 : 10));
            System.gc();
            alive.values().removeIf(reference -> reference.refersTo(null));
        }
        assertThat(alive.keySet().stream().limit(20)).as("still reachable").isEmpty();
    }

    /** Stands for a handler's work, which takes at least this long. */
    public static void spend(Duration time) {
        long start = System.nanoTime();
        await(time + " has passed", () -> System.nanoTime() - start >= time.toNanos());
    }
}
