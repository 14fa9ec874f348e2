package io.tickbus.faults;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.Reference;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for states that no latch can signal, such as a thread being parked. */
final class Await {
    /** Long enough for a loaded machine: only a hang uses it up. */
    static final int PATIENCE_SECONDS = 40;

    private Await() {}

    /** Allocates nothing while it waits. */
    static void until(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + SECONDS.toNanos(PATIENCE_SECONDS);
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("gave up waiting until " + what);
            }
            LockSupport.parkNanos(50_000);
        }
    }

    /** Fails, naming the survivors, unless the collector clears all these references. */
    static void collected(Map<String, ? extends Reference<?>> references) {
        Map<String, Reference<?>> alive = new TreeMap<>(references);
        for (int attempt = 0; attempt < 20 && !alive.isEmpty(); attempt++) {
            System.gc();
            alive.values().removeIf(reference -> reference.refersTo(null));
        }
        assertThat(alive.keySet()).as("still reachable").isEmpty();
    }
}
