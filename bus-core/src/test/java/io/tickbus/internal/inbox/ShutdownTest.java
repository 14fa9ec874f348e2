package io.tickbus.internal.inbox;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tickbus.Bus;
import io.tickbus.BusClosedException;
import io.tickbus.Idle;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import io.tickbus.harness.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShutdownTest extends BusFixture {
    @OnInboxAndWorker
    void messagePostedJustBeforeTheBusClosesIsDelivered(Kind kind) {
        Threads threads = new Threads();
        List<Integer> heard = new ArrayList<>();
        for (int round = 0; round < 1_000; round++) {
            Bus bus = builder(8).threadFactory(threads).build();
            Scope scope = kind.open(bus).scope();
            scope.subscribe(Ping.TOPIC, m -> heard.add(m.get(Ping.N)));
            Ping.draft(bus, round).post();
            bus.close();
            if (scope instanceof Inbox inbox) {
                inbox.drain();
            }
        }
        assertThat(heard).isEqualTo(Ping.range(0, 1_000));
        assertThat(threads.all()).hasSize(kind == Kind.WORKER ? 1_000 : 0).noneMatch(Thread::isAlive);
    }

    @ParameterizedTest
    @EnumSource(Idle.class)
    void workerClosedRightAfterItsStartFinishesItsBacklog(Idle idle) {
        Threads threads = new Threads();
        Bus bus = bus(builder(8).threadFactory(threads));
        for (int round = 0; round < 50; round++) {
            Worker worker = bus.startWorker("short-lived", idle);
            List<Integer> heard = Ping.heardBy(worker);
            Ping.post(bus, 0, 20);
            worker.close();
            assertThat(heard).isEqualTo(Ping.range(0, 20));
        }
        assertThat(threads.all()).hasSize(50).noneMatch(Thread::isAlive);
    }

    @OnInboxAndWorker
    void handlerClosesItsOwnScope(Kind kind) throws Exception {
        Bus bus = bus(8);
        Recipient receiver = kind.open(bus);
        Scope level = receiver.scope().newScope();
        List<Integer> before = Ping.heardBy(level);
        level.subscribe(Ping.TOPIC, m -> level.close());
        List<Integer> after = Ping.heardBy(level.newScope());
        List<Integer> outside = Ping.heardBy(receiver.scope());

        Ping.post(bus, 0, 3);
        receiver.deliver();

        assertThat(before).containsExactly(0);
        assertThat(after).isEmpty();
        assertThat(outside).containsExactly(0, 1, 2);
    }

    @OnInboxAndWorker
    void handlerClosesItsOwnReceiverWithoutWaitingForItself(Kind kind) throws Exception {
        Bus bus = patientBus();
        Recipient receiver = kind.open(bus);
        List<Integer> before = Ping.heardBy(receiver.scope());
        AtomicBoolean returned = closeInHandler(receiver, receiver.scope());
        List<Integer> after = Ping.heardBy(receiver.scope());

        receiver.hold();
        Ping.post(bus, 0, 3);
        receiver.deliverUntil("close returns", returned::get);
        bus.close();

        assertThat(before).containsExactly(0);
        assertThat(after).isEmpty();
    }

    @OnInboxAndWorker
    void handlerClosesTheBusAndStillGetsItsBacklog(Kind kind) throws Exception {
        Bus bus = patientBus();
        Recipient receiver = kind.open(bus);
        AtomicBoolean returned = closeInHandler(receiver, bus);
        List<Integer> heard = Ping.heardBy(receiver.scope());

        receiver.hold();
        Ping.post(bus, 0, 3);
        receiver.deliverUntil("the backlog is handled", () -> heard.size() == 3);

        assertThat(returned).isTrue();
        assertThat(heard).containsExactly(0, 1, 2);
        assertThatExceptionOfType(BusClosedException.class).isThrownBy(() -> bus.post(Ping.TOPIC));
    }

    @OnInboxAndWorker
    void afterDrainClosesItsOwnReceiverAndTheBus(Kind kind) {
        Bus bus = patientBus();
        Recipient receiver = kind.open(bus);
        AtomicInteger runs = new AtomicInteger();
        receiver.scope().afterDrain(() -> {
            receiver.scope().close();
            bus.close();
            runs.incrementAndGet();
        });

        bus.post(Ping.TOPIC);
        receiver.deliverUntil("both closes return", () -> runs.get() > 0);
        bus.close();

        assertThat(runs).hasValue(1);
    }

    @Test
    void twoWorkersCloseTheBusAtOnceWithoutWaitingForEachOther() throws Exception {
        Bus bus = patientBus();
        CyclicBarrier together = new CyclicBarrier(2);
        CountDownLatch returned = new CountDownLatch(2);
        for (String name : List.of("left", "right")) {
            bus.startWorker(name).subscribe(Ping.TOPIC, m -> {
                together.await();
                bus.close();
                returned.countDown();
            });
        }

        bus.post(Ping.TOPIC);

        assertThat(returned.await(Waits.PATIENCE_SECONDS, SECONDS)).isTrue();
    }

    /** A close that waited for its own thread would outlast the test. */
    private Bus patientBus() {
        return bus(builder(8).closeTimeout(Duration.ofHours(1)));
    }

    private static AtomicBoolean closeInHandler(Recipient receiver, AutoCloseable victim) {
        AtomicBoolean returned = new AtomicBoolean();
        receiver.scope().subscribe(Ping.TOPIC, m -> {
            victim.close();
            returned.set(true);
        });
        return returned;
    }
}
