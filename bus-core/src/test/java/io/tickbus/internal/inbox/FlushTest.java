package io.tickbus.internal.inbox;

import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Waits.await;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickbus.Handler;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Kind;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import io.tickbus.harness.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code flush} tells the truth to each of its callers. */
class FlushTest extends BusFixture {
    private final Threads threads = new Threads();
    private final Gate gate = newGate();

    @Test
    void isFalseAfterACloseThatDroppedTheBacklog() throws Exception {
        use(builder().threadFactory(threads).closeTimeout(Duration.ofMillis(1)));
        Worker worker = startStalled("saver", gate);
        Ping.post(bus, 1, 500);
        Background<Boolean> waiting =
                Background.call(() -> worker.flush(1, HOURS)).blocked();

        assertMisuse(worker::close, "saver");
        gate.open();
        threads.awaitAll(Thread.State.TERMINATED);

        assertThat(heard).containsExactly(0);
        assertThat(waiting.join()).isFalse();
        assertThat(worker.flush(1, HOURS)).isFalse();
    }

    @Test
    void isFalseAfterACloseThatStruckInMidBatch() throws Exception {
        use(builder().threadFactory(threads).closeTimeout(Duration.ofMillis(1)));
        Recipient saver = open(Kind.WORKER);
        Worker worker = (Worker) saver.scope();
        saver.hold();
        worker.subscribe(Ping.TOPIC, m -> {
            noteNumber(m);
            if (m.get(Ping.N) == 1) {
                gate.pass();
            }
        });
        pings(500);
        saver.release();
        gate.awaitArrival();

        assertMisuse(worker::close);
        gate.open();
        threads.awaitAll(Thread.State.TERMINATED);

        assertThat(heard).containsExactly(0, 1);
        assertThat(worker.flush(1, HOURS)).isFalse();
    }

    /** While a close is ending the subscriptions, a running worker could pass the backlog with no handler to call. */
    @Test
    void isFalseAfterACloseThatTookLongWhileTheWorkerRanOn() throws Exception {
        use(builder().threadFactory(threads).closeTimeout(Duration.ofMillis(1)));
        Worker worker = bus.startWorker("saver");
        Handler<Pong> idle = m -> {};
        for (int id = 0; id < 200_000; id++) {
            worker.subscribe(Pong.TOPIC, id, idle);
        }
        worker.subscribe(Ping.TOPIC, m -> {
            Waits.spend(Duration.ofMillis(1));
            if (m.get(Ping.N) == 498) {
                gate.pass();
            }
            noteNumber(m);
        });
        pings(500);
        await("the worker is under way", () -> !heard.isEmpty());

        assertThat(catchThrowable(worker::close))
                .satisfiesAnyOf(
                        thrown -> assertThat(thrown).isNull(),
                        thrown -> assertThat(thrown).hasMessageContaining("closeTimeout"));
        gate.open();
        threads.awaitAll(Thread.State.TERMINATED);

        assertThat(heard).doesNotContain(499);
        assertThat(worker.flush(1, HOURS)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 500})
    void isFalseAfterAHandlerClosedItsWorkerWithMessagesLeft(int messages) throws Exception {
        use(builder().threadFactory(threads));
        Recipient saver = open(Kind.WORKER);
        Worker worker = (Worker) saver.scope();
        saver.hold();
        worker.subscribe(Ping.TOPIC, m -> worker.close());
        pings(messages);
        Background<Boolean> waiting =
                Background.call(() -> worker.flush(1, HOURS)).blocked();

        saver.release();
        threads.awaitAll(Thread.State.TERMINATED);

        assertThat(waiting.join()).isFalse();
        assertThat(worker.flush(1, HOURS)).isFalse();
    }

    @Test
    void isTrueAfterACloseThatFinishedTheBacklog() throws Exception {
        Worker closedAlone = bus.startWorker("alone");
        Worker closedWithTheBus = bus.startWorker("with the bus");
        pings(500);

        closedAlone.close();
        bus.close();

        assertThat(closedAlone.flush(0, SECONDS)).isTrue();
        assertThat(closedWithTheBus.flush(0, SECONDS)).isTrue();
    }

    @Test
    void eachCallerWaitsForItsOwnMessagesOnly() throws Exception {
        Worker worker = startStalled("saver", gate);
        List<Gate> gates = List.of(newGate(), newGate(), newGate());
        worker.subscribe(Pong.TOPIC, m -> gates.get(m.get(Pong.N)).pass());
        List<Background<Boolean>> flushes = new ArrayList<>();
        for (int i = 0; i < gates.size(); i++) {
            bus.begin(Pong.TOPIC).set(Pong.N, i).post();
            flushes.add(Background.call(() -> worker.flush(1, HOURS)).blocked());
        }
        gate.open();

        for (int i = 0; i < gates.size(); i++) {
            gates.get(i).awaitArrival();
            assertThat(flushes.get(i).task()).isNotDone();
            gates.get(i).open();
            assertThat(flushes.get(i).join()).isTrue();
        }
    }

    @Test
    void callerThatGaveUpDoesNotHoldBackOneThatWaits() throws Exception {
        Worker worker = startStalled("saver", gate);
        Gate later = newGate();
        worker.subscribe(Pong.TOPIC, m -> later.pass());
        ping(1);
        Background<Boolean> patient =
                Background.call(() -> worker.flush(1, HOURS)).blocked();
        bus.post(Pong.TOPIC);
        assertThat(worker.flush(1, MILLISECONDS)).isFalse();

        gate.open();

        assertThat(patient.join()).isTrue();
    }
}
