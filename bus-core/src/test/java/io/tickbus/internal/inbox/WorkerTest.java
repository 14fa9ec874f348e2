package io.tickbus.internal.inbox;

import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Waits.await;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Batch;
import io.tickbus.Idle;
import io.tickbus.Subscription;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkerTest extends BusFixture {
    private Thread threadOf(Worker worker) {
        AtomicReference<Thread> thread = new AtomicReference<>();
        try (Subscription probe = worker.subscribe(Pong.TOPIC, m -> thread.set(Thread.currentThread()))) {
            bus.post(Pong.TOPIC);
            Recipient.flush(worker);
        }
        return thread.get();
    }

    @Test
    void workerIsDrainedByADaemonThreadNamedAfterIt() {
        Worker worker = bus.startWorker("audio");

        Thread thread = threadOf(worker);

        assertThat(worker.name()).isEqualTo("audio");
        assertThat(thread.getName()).isEqualTo("tickbus-audio");
        assertThat(thread.isDaemon()).isTrue();
    }

    @Test
    void threadOfACustomFactoryIsUsedAsItComes() {
        use(builder().threadFactory(task -> {
            Thread thread = new Thread(task, "mine");
            thread.setDaemon(false);
            return thread;
        }));

        Thread thread = threadOf(bus.startWorker("audio"));

        assertThat(thread.getName()).isEqualTo("mine");
        assertThat(thread.isDaemon()).isFalse();
    }

    @Test
    void workerThatGetsNoThreadLeavesNoInboxBehind() {
        RuntimeException failure = new IllegalStateException("no threads left");
        use(builder().threadFactory(task -> {
            throw failure;
        }));
        assertThatThrownBy(() -> bus.startWorker("audio")).isSameAs(failure);
        assertThat(bus.stats().inboxes()).isEmpty();

        use(builder().threadFactory(task -> null));
        assertThatThrownBy(() -> bus.startWorker("audio")).hasMessageContaining("actory");
        assertThat(bus.stats().inboxes()).isEmpty();

        use(builder().threadFactory(task -> Thread.currentThread()));
        assertThatThrownBy(() -> bus.startWorker("audio")).isInstanceOf(IllegalThreadStateException.class);
        assertThat(bus.stats().inboxes()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void workerDeliversUnaskedAndStopsOnCloseHoweverItIdles(Idle idle) {
        Worker worker = bus.startWorker("audio", idle);
        Thread thread = threadOf(worker);
        worker.subscribe(Ping.TOPIC, this::noteNumber);

        pings(3);
        await("the worker has heard all", () -> heard.size() == 3);
        worker.close();

        assertThat(heard).isEqualTo(upTo(3));
        await("the thread ends", () -> !thread.isAlive());
    }

    @Test
    void sleepingWorkerNapsWhileTheBusIsInUseThenParksUntilAPostOrClose() {
        Worker worker = bus.startWorker("audio");
        Thread thread = threadOf(worker);
        worker.subscribe(Ping.TOPIC, this::noteNumber);
        await("the worker naps", () -> {
            boolean napping = thread.getState() == Thread.State.TIMED_WAITING;
            bus.post(Pong.TOPIC);
            return napping;
        });

        await("the worker parks with no timeout", () -> thread.getState() == Thread.State.WAITING);
        ping(0);
        await("the post wakes it", () -> heard.contains(0));
        await("it parks again", () -> thread.getState() == Thread.State.WAITING);
        worker.close();

        await("the thread ends", () -> !thread.isAlive());
    }

    @Test
    void flushWaitsForAllThatWasPostedBeforeIt() throws Exception {
        Gate gate = newGate();
        Worker worker = startStalled("audio", gate);

        assertThat(worker.flush(0, SECONDS)).isFalse();
        assertThat(worker.flush(2, MILLISECONDS))
                .as("the last message is still being handled")
                .isFalse();
        ping(1);
        Background<Boolean> flush =
                Background.call(() -> worker.flush(Long.MAX_VALUE, DAYS)).blocked();
        gate.open();

        assertThat(flush.join()).isTrue();
        assertThat(heard).containsExactly(0, 1);
        assertThat(worker.flush(0, SECONDS)).isTrue();
    }

    @Test
    void flushAndCloseDoNotWaitForLaterPosts() {
        Worker worker = bus.startWorker("echo");
        worker.subscribe(Ping.TOPIC, m -> ping(0));
        ping(0);

        Recipient.flush(worker);
        worker.close();

        assertThat(bus.stats().inboxes()).isEmpty();
    }

    @Test
    void flushDoesNotWaitForALaterPostInTheSameBacklog() throws Exception {
        Gate first = newGate();
        Gate later = newGate();
        Worker worker = startStalled("audio", first);
        worker.subscribe(Pong.TOPIC, m -> later.pass());
        ping(1);
        Background<Boolean> flush =
                Background.call(() -> worker.flush(1, HOURS)).blocked();
        bus.post(Pong.TOPIC);

        first.open();

        assertThat(flush.join()).isTrue();
        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void closeWakesAParkedWorkerThatHasNoSubscription() {
        AtomicReference<Thread> thread = new AtomicReference<>();
        use(builder().threadFactory(task -> thread.updateAndGet(none -> new Thread(task))));
        Worker worker = bus.startWorker("audio");
        await("the worker parks with no timeout", () -> thread.get().getState() == Thread.State.WAITING);

        worker.close();

        assertThat(thread.get().isAlive()).isFalse();
    }

    @Test
    void flushFromTheWorkersOwnHandlerThrows() {
        Worker worker = bus.startWorker("audio");
        worker.subscribe(Ping.TOPIC, m -> {
            assertMisuse(() -> worker.flush(1, HOURS), "audio");
            noteNumber(m);
        });

        pings(2);
        Recipient.flush(worker);

        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void closeHandlesTheBacklogBeforeItClosesWhatTheWorkerOwns() throws Exception {
        Gate gate = newGate();
        Worker worker = startStalled("audio", gate);
        worker.own(() -> heard.add("device closed"));
        ping(1);

        Background<Boolean> close = Background.run(worker::close).blocked();
        gate.open();
        close.join();
        worker.close();

        assertThat(heard).containsExactly(0, 1, "device closed");
        assertThat(bus.startWorker("audio").name()).as("the name is free again").isEqualTo("audio");
    }

    @Test
    void closePastItsTimeoutDropsTheBacklogAndNamesTheWorker() {
        use(builder().capacity(4).maxCapacity(4).closeTimeout(Duration.ofMillis(5)));
        Gate gate = newGate();
        Worker worker = bus.startWorker("audio");
        Thread thread = threadOf(worker);
        worker.subscribe(Ping.TOPIC, m -> {
            gate.pass();
            noteNumber(m);
        });
        pings(3);
        gate.awaitArrival();

        assertMisuse(worker::close, "audio", "closeTimeout");

        for (int n = 0; n < 20; n++) {
            ping(-1);
        }
        gate.open();
        await("the thread ends", () -> !thread.isAlive());
        assertThat(heard).containsExactly(0);
    }

    @Test
    void closeFromTheWorkersOwnHandlerDropsTheBacklog() {
        Worker worker = bus.startWorker("audio");
        Thread thread = threadOf(worker);
        Gate gate = newGate();
        worker.subscribe(Ping.TOPIC, m -> {
            gate.pass();
            worker.close();
            noteNumber(m);
        });

        pings(3);
        gate.open();

        await("the thread ends", () -> !thread.isAlive());
        assertThat(heard).containsExactly(0);
    }

    @Test
    void flushOfAClosedWorkerDoesNotWait() throws Exception {
        Worker worker = bus.startWorker("audio");
        worker.close();
        ping(0);

        Background<Boolean> flush = Background.call(() -> worker.flush(1, HOURS));

        await("flush returns", flush.task()::isDone);
        assertThat(flush.join()).as("the ping was never handled").isFalse();
    }

    @Test
    void flushedBatchWakesAParkedWorker() {
        Worker worker = bus.startWorker("audio");
        Thread thread = threadOf(worker);
        worker.subscribe(Ping.TOPIC, this::noteNumber);
        await("the worker parks with no timeout", () -> thread.getState() == Thread.State.WAITING);

        try (Batch batch = bus.newBatch(4)) {
            batch.post(Ping.TOPIC);
        }

        await("the flush wakes it", () -> heard.contains(0));
    }

    @Test
    void parkedWorkerStillWakesAfterAnotherHasClosed() {
        Worker worker = bus.startWorker("audio");
        Thread thread = threadOf(worker);
        worker.subscribe(Ping.TOPIC, this::noteNumber);
        bus.startWorker("loader").close();
        await("the worker parks with no timeout", () -> thread.getState() == Thread.State.WAITING);

        ping(0);

        await("the post wakes it", () -> heard.contains(0));
    }
}
