package io.tickbus.internal.inbox;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import io.tickbus.harness.Waits;
import io.tickbus.harness.Way;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongSupplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class DrainLoopTest extends BusFixture {
    @OnInboxAndWorker
    void fixedStepLoopGetsEachMessageOnceHoweverOftenItDrains(Kind kind) throws Exception {
        Random random = new Random(17);
        Bus bus = bus(8);
        Recipient receiver = kind.open(bus);
        List<Integer> heard = Ping.heardBy(receiver.scope());

        int posted = 0;
        for (int frame = 0; frame < 100; frame++) {
            int count = random.nextInt(12);
            Ping.post(bus, posted, posted + count);
            posted += count;
            for (int steps = List.of(0, 1, 3).get(random.nextInt(3)); steps > 0; steps--) {
                receiver.deliver();
                assertThat(heard).hasSize(posted);
            }
        }
        receiver.deliver();

        assertThat(heard).isEqualTo(Ping.range(0, posted));
    }

    @OnInboxAndWorker
    void drainOrFlushFromInsideADeliveryIsRefusedAndHarmsNothing(Kind kind) throws Exception {
        List<Throwable> refusals = new ArrayList<>();
        List<ThrowingCallable> reentries = new ArrayList<>();
        Runnable reenter = () -> reentries.forEach(call -> refusals.add(catchThrowable(call)));
        Bus bus = bus(builder(8).onError(failure -> reenter.run()));
        Recipient receiver = kind.open(bus);
        Scope scope = receiver.scope();
        if (scope instanceof Inbox inbox) {
            reentries.addAll(List.of(inbox::drain, () -> inbox.drain(1), () -> inbox.drainFor(1, HOURS)));
        } else {
            reentries.add(() -> assertThat(((Worker) scope).flush(1, HOURS)).isFalse());
        }
        receiver.hold();
        scope.subscribe(Ping.TOPIC, m -> {
            reenter.run();
            throw new IOException("so that onError tries too");
        });
        List<Integer> heard = Ping.heardBy(scope);
        scope.afterDrain(reenter);

        Ping.post(bus, 0, 3);
        receiver.deliver();
        bus.close();

        assertThat(heard).containsExactly(0, 1, 2);
        assertThat(refusals)
                .hasSizeGreaterThanOrEqualTo(7 * reentries.size())
                .hasOnlyElementsOfType(IllegalStateException.class);
    }

    @Test
    void drainFromASecondThreadIsRefusedAndHarmsNothing() {
        Bus bus = bus(8);
        Inbox inbox = bus.openInbox("game");
        List<Throwable> refusals = new ArrayList<>();
        inbox.subscribe(
                Ping.TOPIC,
                m -> refusals.add(
                        new Threads().start(() -> catchThrowable(inbox::drain)).get()));
        List<Integer> heard = Ping.heardBy(inbox);

        Ping.post(bus, 0, 3);
        inbox.drain();

        assertThat(heard).containsExactly(0, 1, 2);
        assertThat(refusals).hasSize(3).hasOnlyElementsOfType(IllegalStateException.class);
    }

    @Test
    void frameThatPostsNothingWakesNoWorker() {
        Threads threads = new Threads();
        use(builder().threadFactory(threads));
        bus.startWorker("sleeper");
        Inbox game = bus.openInbox("game");
        Batch batch = bus.newBatch(4);
        Timeline timeline = bus.newTimeline();
        threads.awaitAll(Thread.State.WAITING);
        LongSupplier naps = () -> Threads.napsOf(threads.all().get(0));
        long before = naps.getAsLong();

        for (int frame = 0; frame < 20; frame++) {
            batch.flush();
            assertThat(batch.tryFlush()).isTrue();
            timeline.advance(1);
            game.drain();
            Waits.spend(Duration.ofMillis(1));
        }

        threads.awaitAll(Thread.State.WAITING);
        assertThat(naps.getAsLong()).isEqualTo(before);
    }

    @Test
    void workersOfAQuietBusParkWithoutTimeoutAndAllWakeForOneMessage() throws Exception {
        Threads threads = new Threads();
        CountDownLatch woken = new CountDownLatch(4 * Way.values().length);
        Map<Way, Bus> buses = new LinkedHashMap<>();
        for (Way way : Way.values()) {
            Bus bus = bus(builder(8).threadFactory(threads));
            buses.put(way, bus);
            for (int i = 0; i < 4; i++) {
                bus.startWorker("sleeper " + i).subscribe(Ping.TOPIC, m -> woken.countDown());
            }
        }
        threads.awaitAll(Thread.State.WAITING);

        for (Way way : Way.values()) {
            way.post(buses.get(way), publisher -> Ping.draft(publisher, 1));
        }
        assertThat(woken.await(Waits.PATIENCE_SECONDS, SECONDS)).isTrue();

        threads.awaitAll(Thread.State.WAITING);
        buses.values().forEach(Bus::close);
        assertThat(threads.all()).noneMatch(Thread::isAlive);
    }
}
