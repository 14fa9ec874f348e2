package io.tickbus.internal.inbox;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Threads;
import io.tickbus.harness.Waits;
import io.tickbus.harness.WithOtherNaps;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * On Windows a nap lasts a millisecond or more, however short it was meant to be. These tests run a copy of the library in which
 * the naps of a settle and of an idle worker never end by themselves, so a settle returns only if each was woken.
 */
class SettleWakingTest {
    @ParameterizedTest
    @ValueSource(classes = {OneWorker.class, WorkerAfterWorker.class, AnswerToTheLoop.class, WorkerThatCloses.class})
    void settleWaitsForNoNapToEnd(Class<?> scene) throws Exception {
        for (boolean windows : new boolean[] {false, true}) {
            Callable<Boolean> settled = new WithOtherNaps(windows, Naps.class).instantiate(scene);

            assertThat(settled.call()).isTrue();
        }
    }

    /** Holds the first worker in its handler until the settle and every other worker nap, and then lets it go. */
    public abstract static class Scene implements Callable<Boolean> {
        abstract void arrange(Bus bus, Inbox game, Worker first);

        @Override
        public Boolean call() throws Exception {
            Threads threads = new Threads();
            Gate gate = new Gate();
            try (Bus bus = Bus.builder().threadFactory(threads).build()) {
                Inbox game = bus.openInbox("game");
                Worker first = bus.startWorker("first");
                first.subscribe(Ping.TOPIC, m -> gate.pass());
                arrange(bus, game, first);
                Ping.draft(bus, 0).post();
                assertThat(first.flush(1, MILLISECONDS)).isFalse(); // which wakes it
                gate.awaitArrival();

                Background<Boolean> settle = Background.call(() -> bus.settle(1, HOURS, game));
                try {
                    Waits.await("the settle naps", () -> Naps.NAPPING.contains(settle.thread()));
                    for (Thread other : threads.all().subList(1, threads.all().size())) {
                        Waits.await("the other worker naps", () -> other.getState() != Thread.State.RUNNABLE);
                    }
                    gate.open();
                    return settle.join();
                } finally {
                    gate.open();
                    settle.thread().interrupt();
                    Naps.end();
                }
            }
        }
    }

    public static final class OneWorker extends Scene {
        @Override
        void arrange(Bus bus, Inbox game, Worker first) {}
    }

    public static final class WorkerAfterWorker extends Scene {
        @Override
        void arrange(Bus bus, Inbox game, Worker first) {
            bus.inbox("second").after(first).start().subscribe(Ping.TOPIC, m -> {});
        }
    }

    public static final class AnswerToTheLoop extends Scene {
        @Override
        void arrange(Bus bus, Inbox game, Worker first) {
            first.subscribe(Ping.TOPIC, m -> Pong.draft(bus, 0).post());
            game.subscribe(Pong.TOPIC, m -> {});
            bus.startWorker("second").subscribe(Pong.TOPIC, m -> {});
        }
    }

    public static final class WorkerThatCloses extends Scene {
        @Override
        void arrange(Bus bus, Inbox game, Worker first) {
            first.subscribe(Ping.TOPIC, m -> first.close());
        }
    }

    /** What the copy calls in place of its timed waits. */
    public static final class Naps {
        static final Set<Thread> NAPPING = ConcurrentHashMap.newKeySet();

        private static volatile boolean ended;

        private Naps() {}

        public static void parkNanos(long nanos) {
            LockSupport.parkNanos(beginsEndlessNap() ? Long.MAX_VALUE : nanos);
            NAPPING.remove(Thread.currentThread());
        }

        @SuppressWarnings("WaitNotInLoop") // the library has the loop
        public static void waitOn(Object monitor, long millis) throws InterruptedException {
            try {
                monitor.wait(beginsEndlessNap() ? Long.MAX_VALUE : millis);
            } finally {
                NAPPING.remove(Thread.currentThread());
            }
        }

        /** Other naps wait for a thread that was preempted in the middle of something, and that cannot signal. */
        private static boolean beginsEndlessNap() {
            String caller = StackWalker.getInstance()
                    .walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                            .filter(name -> name.startsWith("io.tickbus.") && !name.contains(".util."))
                            .filter(name -> !name.equals(Naps.class.getName()))
                            .findFirst()
                            .orElseThrow());
            boolean endless = caller.endsWith(".Settling") || caller.endsWith(".Idler");
            if (endless) {
                NAPPING.add(Thread.currentThread());
            }
            return endless && !ended;
        }

        static void end() {
            ended = true;
            NAPPING.forEach(Thread::interrupt);
        }
    }
}
