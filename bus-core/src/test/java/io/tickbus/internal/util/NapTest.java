package io.tickbus.internal.util;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Idle;
import io.tickbus.Worker;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Threads;
import io.tickbus.harness.WithOtherNaps;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On Windows, a timed park lasts until the next tick of 15.6 ms, and so does a wait for a multiple of 10 ms. */
class NapTest {
    @ParameterizedTest
    @ValueSource(classes = {IdleWorker.class, Flush.class, Settle.class, Pause.class})
    void onWindowsNoNapGoesByTheCoarseTimer(Class<?> scene) throws Exception {
        Callable<Set<String>> coarseNaps = new WithOtherNaps(true, Naps.class).instantiate(scene);

        assertThat(coarseNaps.call()).isEmpty();
    }

    public abstract static class Scene implements Callable<Set<String>> {
        final Threads threads = new Threads();

        abstract void play(Bus bus) throws InterruptedException;

        @Override
        public Set<String> call() throws InterruptedException {
            try (Bus bus = Bus.builder().threadFactory(threads).build()) {
                play(bus);
            }
            return Naps.COARSE;
        }
    }

    public static final class IdleWorker extends Scene {
        @Override
        void play(Bus bus) {
            bus.startWorker("idle");
            threads.awaitAll(Thread.State.WAITING);
        }
    }

    public abstract static class WithBusyWorker extends Scene {
        abstract boolean await(Bus bus, Worker busy) throws InterruptedException;

        @Override
        void play(Bus bus) throws InterruptedException {
            Gate gate = new Gate();
            Worker busy = bus.startWorker("busy", Idle.YIELD);
            busy.subscribe(Ping.TOPIC, m -> gate.pass());
            Ping.draft(bus, 0).post();
            try {
                assertThat(await(bus, busy)).isFalse();
            } finally {
                gate.open();
            }
        }
    }

    public static final class Flush extends WithBusyWorker {
        @Override
        boolean await(Bus bus, Worker busy) throws InterruptedException {
            return busy.flush(150, MILLISECONDS);
        }
    }

    public static final class Settle extends WithBusyWorker {
        @Override
        boolean await(Bus bus, Worker busy) throws InterruptedException {
            return bus.settle(50, MILLISECONDS);
        }
    }

    public static final class Pause extends Scene {
        @Override
        void play(Bus bus) {
            Thread.currentThread().interrupt();
            Backoff.pause(System.nanoTime() - MILLISECONDS.toNanos(1), Backoff.FOREVER);
            assertThat(Thread.interrupted()).as("the interrupt is left set").isTrue();
        }
    }

    /** What the copy calls in place of its timed waits. */
    public static final class Naps {
        static final Set<String> COARSE = ConcurrentHashMap.newKeySet();

        private Naps() {}

        public static void parkNanos(long nanos) {
            COARSE.add("a park");
            LockSupport.parkNanos(nanos);
        }

        @SuppressWarnings("WaitNotInLoop") // the library has the loop
        public static void waitOn(Object monitor, long millis) throws InterruptedException {
            if (millis % 10 == 0) {
                COARSE.add("a wait of " + millis + " ms");
            }
            monitor.wait(millis);
        }
    }
}
