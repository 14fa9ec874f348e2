package io.tickbus.internal.inbox;

import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static io.tickbus.harness.Waits.await;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickbus.Batch;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two calls can be interrupted; all others leave an interrupt set. */
class InterruptTest extends BusFixture {
    @Test
    void timedTryPostCanBeInterruptedAndThenPostsNothing() {
        useFixedRing(1);
        Inbox inbox = bus.openInbox("game");
        ping(0);

        assertInterruptible(() -> draft(1).tryPost(1, HOURS));

        assertThat(inbox.drain()).isOne();
    }

    @Test
    void flushCanBeInterrupted() {
        Worker worker = startStalled("audio", newGate());

        assertInterruptible(() -> worker.flush(1, HOURS));
    }

    @Test
    void bothThrowAtOnceIfTheInterruptCameFirst() {
        Worker worker = bus.startWorker("audio");
        List<ThrowingCallable> calls = List.of(() -> draft(0).tryPost(1, HOURS), () -> worker.flush(1, HOURS));

        for (ThrowingCallable call : calls) {
            Thread.currentThread().interrupt();
            Throwable thrown = catchThrowable(call);

            assertThat(Thread.interrupted()).isFalse();
            assertThat(thrown).isInstanceOf(InterruptedException.class);
        }
    }

    private static void assertInterruptible(ThrowingCallable call) {
        Background<List<Object>> waiter = Background.call(
                        () -> List.<Object>of(catchThrowable(call).getClass(), Thread.interrupted()))
                .blocked();

        waiter.thread().interrupt();

        assertThat(waiter.task())
                .succeedsWithin(Duration.ofSeconds(PATIENCE_SECONDS))
                .isEqualTo(List.of(InterruptedException.class, false));
    }

    @Test
    void otherCallsDoTheirWorkAndLeaveAnInterruptSet() throws Exception {
        use(builder().capacity(2));
        Background<Boolean> interrupted = Background.call(() -> {
            Thread.currentThread().interrupt();
            Inbox inbox = openListening("game");
            assertThat(draft(0).tryPost()).isTrue();
            try (Batch batch = bus.newBatch(2);
                    Timeline timeline = bus.newTimeline()) {
                batch.begin(Ping.TOPIC).set(Ping.N, 2).post();
                draft(1).postAfter(timeline, 0);
                timeline.advance(1);
            }
            ping(3);
            inbox.drainFor(0, SECONDS);
            inbox.drain();
            inbox.close();
            return Thread.interrupted();
        });

        assertThat(interrupted.join()).isTrue();
        assertThat(heard).isEqualTo(upTo(4));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void closeWaitsForAWorkerThroughAnInterruptAndLeavesItSet(boolean wholeBus) throws Exception {
        Gate gate = newGate();
        Worker worker = startStalled("audio", gate);
        AutoCloseable closed = wholeBus ? bus : worker;
        ping(1);
        Background<Boolean> close = Background.call(() -> {
                    Thread.currentThread().interrupt();
                    closed.close();
                    return Thread.interrupted();
                })
                .blocked();

        gate.open();

        assertThat(close.join()).isTrue();
        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void interruptedWorkerCarriesOnAndStillGoesToSleep() {
        Worker worker = bus.startWorker("audio");
        AtomicReference<Thread> thread = new AtomicReference<>();
        worker.subscribe(Ping.TOPIC, m -> {
            thread.set(Thread.currentThread());
            Thread.currentThread().interrupt();
            noteNumber(m);
        });

        ping(0);
        Recipient.flush(worker);
        await("the worker can park", () -> !thread.get().isInterrupted());
        ping(1);
        Recipient.flush(worker);

        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void handlerThatThrowsInterruptedExceptionLeavesTheDrainingThreadInterrupted() throws Exception {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Ping.TOPIC, m -> new CountDownLatch(1).await());
        inbox.subscribe(Ping.TOPIC, m -> heard.add(Thread.currentThread().isInterrupted()));
        ping(0);

        Background<Boolean> loop = Background.call(() -> {
            Thread.currentThread().interrupt();
            inbox.drain();
            return Thread.interrupted();
        });

        boolean stillInterrupted = loop.join();
        assertThat(takeFailures())
                .singleElement()
                .extracting(Throwable::getCause)
                .isInstanceOf(InterruptedException.class);
        assertThat(stillInterrupted).isTrue();
        assertThat(heard).as("the later handler was not interrupted").containsExactly(false);
        bus.post(Pong.TOPIC);
        inbox.drain();
        assertThat(Thread.interrupted()).as("nor is the next drain").isFalse();
    }

    @Test
    void resourceThatThrowsInterruptedExceptionLeavesTheClosingThreadInterrupted() throws Exception {
        Scope level = bus.openInbox("game").newScope();
        level.own(() -> new CountDownLatch(1).await());

        Background<Boolean> unload = Background.call(() -> {
            Thread.currentThread().interrupt();
            assertThatThrownBy(level::close).hasCauseInstanceOf(InterruptedException.class);
            return Thread.interrupted();
        });

        assertThat(unload.join()).isTrue();
    }
}
