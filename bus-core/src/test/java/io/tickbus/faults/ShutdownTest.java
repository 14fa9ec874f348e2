package io.tickbus.faults;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tickbus.Bus;
import io.tickbus.BusClosedException;
import io.tickbus.Idle;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Waits;
import io.tickbus.Worker;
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

class ShutdownTest extends FaultFixture {
    @ForBothKinds
    void messagePostedJustBeforeTheBusClosesIsDelivered(Kind kind) {
        Threads threads = new Threads();
        List<Integer> heard = new ArrayList<>();
        for (int round = 0; round < 1_000; round++) {
            Bus bus = builder(8).threadFactory(threads).build();
            Scope scope = kind.open(bus).scope();
            scope.subscribe(Numbered.TOPIC, m -> heard.add(m.get(Numbered.NUMBER)));
            Numbered.draft(bus, round).post();
            bus.close();
            if (scope instanceof Inbox inbox) {
                inbox.drain();
            }
        }
        assertThat(heard).isEqualTo(Numbered.range(0, 1_000));
        assertThat(threads.all()).hasSize(kind == Kind.WORKER ? 1_000 : 0).noneMatch(Thread::isAlive);
    }

    @ParameterizedTest
    @EnumSource(Idle.class)
    void workerClosedRightAfterItsStartFinishesItsBacklog(Idle idle) {
        Threads threads = new Threads();
        Bus bus = bus(builder(8).threadFactory(threads));
        for (int round = 0; round < 50; round++) {
            Worker worker = bus.startWorker("short-lived", idle);
            List<Integer> heard = Numbered.heardBy(worker);
            Numbered.post(bus, 0, 20);
            worker.close();
            assertThat(heard).isEqualTo(Numbered.range(0, 20));
        }
        assertThat(threads.all()).hasSize(50).noneMatch(Thread::isAlive);
    }

    @ForBothKinds
    void handlerClosesItsOwnScope(Kind kind) throws Exception {
        Bus bus = bus(8);
        Receiver receiver = kind.open(bus);
        Scope level = receiver.scope().newScope();
        List<Integer> before = Numbered.heardBy(level);
        level.subscribe(Numbered.TOPIC, m -> level.close());
        List<Integer> after = Numbered.heardBy(level.newScope());
        List<Integer> outside = Numbered.heardBy(receiver.scope());

        Numbered.post(bus, 0, 3);
        receiver.deliver();

        assertThat(before).containsExactly(0);
        assertThat(after).isEmpty();
        assertThat(outside).containsExactly(0, 1, 2);
    }

    @ForBothKinds
    void handlerClosesItsOwnReceiverWithoutWaitingForItself(Kind kind) throws Exception {
        Bus bus = patientBus();
        Receiver receiver = kind.open(bus);
        List<Integer> before = Numbered.heardBy(receiver.scope());
        AtomicBoolean returned = closeInHandler(receiver, receiver.scope());
        List<Integer> after = Numbered.heardBy(receiver.scope());

        receiver.hold();
        Numbered.post(bus, 0, 3);
        receiver.deliverUntil("close returns", returned::get);
        bus.close();

        assertThat(before).containsExactly(0);
        assertThat(after).isEmpty();
    }

    @ForBothKinds
    void handlerClosesTheBusAndStillGetsItsBacklog(Kind kind) throws Exception {
        Bus bus = patientBus();
        Receiver receiver = kind.open(bus);
        AtomicBoolean returned = closeInHandler(receiver, bus);
        List<Integer> heard = Numbered.heardBy(receiver.scope());

        receiver.hold();
        Numbered.post(bus, 0, 3);
        receiver.deliverUntil("the backlog is handled", () -> heard.size() == 3);

        assertThat(returned).isTrue();
        assertThat(heard).containsExactly(0, 1, 2);
        assertThatExceptionOfType(BusClosedException.class).isThrownBy(() -> bus.post(Numbered.TOPIC));
    }

    @ForBothKinds
    void afterDrainClosesItsOwnReceiverAndTheBus(Kind kind) {
        Bus bus = patientBus();
        Receiver receiver = kind.open(bus);
        AtomicInteger runs = new AtomicInteger();
        receiver.scope().afterDrain(() -> {
            receiver.scope().close();
            bus.close();
            runs.incrementAndGet();
        });

        bus.post(Numbered.TOPIC);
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
            bus.startWorker(name).subscribe(Numbered.TOPIC, m -> {
                together.await();
                bus.close();
                returned.countDown();
            });
        }

        bus.post(Numbered.TOPIC);

        assertThat(returned.await(Waits.PATIENCE_SECONDS, SECONDS)).isTrue();
    }

    /** A close that waited for its own thread would outlast the test. */
    private Bus patientBus() {
        return bus(builder(8).closeTimeout(Duration.ofHours(1)));
    }

    private static AtomicBoolean closeInHandler(Receiver receiver, AutoCloseable victim) {
        AtomicBoolean returned = new AtomicBoolean();
        receiver.scope().subscribe(Numbered.TOPIC, m -> {
            victim.close();
            returned.set(true);
        });
        return returned;
    }
}
