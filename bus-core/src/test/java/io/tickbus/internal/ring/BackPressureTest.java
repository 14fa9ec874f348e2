package io.tickbus.internal.ring;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.BusClosedException;
import io.tickbus.Topic;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import io.tickbus.harness.Waits;
import io.tickbus.harness.Way;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BackPressureTest extends BusFixture {
    @OnInboxAndWorker
    void burstPostedBeforeAnyDrainArrivesInOrder(Kind kind) throws Exception {
        for (Way way : Way.growing()) {
            Bus bus = bus(8);
            Recipient receiver = kind.open(bus);
            List<Integer> heard = Ping.heardBy(receiver.scope());

            receiver.hold();
            postHundred(bus, way);
            receiver.deliver();

            assertThat(heard).as("%s", way).isEqualTo(Ping.range(0, 100));
        }
    }

    @OnInboxAndWorker
    void burstPostedByAHandlerArrivesInOrder(Kind kind) throws Exception {
        Topic<Void> trigger = Topic.named("test.trigger");
        for (Way way : Way.growing()) {
            Bus bus = bus(8);
            Recipient receiver = kind.open(bus);
            List<Integer> heard = Ping.heardBy(receiver.scope());
            receiver.scope().subscribe(trigger, m -> postHundred(bus, way));

            bus.post(trigger);
            receiver.catchUp();

            assertThat(heard).as("%s", way).isEqualTo(Ping.range(0, 100));
        }
    }

    @OnInboxAndWorker
    void floodNeitherStarvesFollowUpsNorKeepsTheRingGrowing(Kind kind) throws Exception {
        int roots = 2_000;
        Bus bus = bus(8);
        Recipient receiver = kind.open(bus);
        int[] heardAtLevel = new int[4];
        receiver.scope().subscribe(Ping.TOPIC, m -> {
            int level = m.get(Ping.N);
            heardAtLevel[level]++;
            if (level < 3) {
                Ping.draft(bus, level + 1).post();
                Ping.draft(bus, level + 1).post();
            }
        });
        receiver.hold();
        for (int i = 0; i < 8; i++) {
            Ping.draft(bus, 0).post();
        }

        Future<?> flood = new Threads().start(() -> {
            for (int i = 8; i < roots; i++) {
                Waits.await("there is room", () -> Ping.draft(bus, 0).tryPost());
            }
            return null;
        });
        receiver.deliverUntil("the flood ends", flood::isDone);
        flood.get();
        receiver.catchUp();

        assertThat(heardAtLevel).containsExactly(roots, 2 * roots, 4 * roots, 8 * roots);
        // At most nine roots are under way at a time, and each becomes at most eight messages.
        assertThat(bus.stats().ringSize()).isBetween(16, 128);
    }

    @OnInboxAndWorker
    void receiversAnswerEachOtherWhileOneWaitsForAThirdPoster(Kind kind) throws Exception {
        int balls = 16;
        int strokes = 40;
        Topic<Void> aside = Topic.named("test.aside");
        Bus bus = bus(8);
        Recipient left = kind.open(bus, "left");
        Recipient right = Kind.WORKER.open(bus, "right");
        ExecutorService third = Executors.newSingleThreadExecutor(new Threads());
        AtomicInteger asides = new AtomicInteger();
        AtomicInteger finished = new AtomicInteger();
        left.scope().subscribe(aside, m -> asides.incrementAndGet());
        left.scope().subscribe(Ping.TOPIC, 0, m -> {
            int stroke = m.get(Ping.N);
            if (stroke == strokes) {
                finished.incrementAndGet();
            } else {
                third.submit(() -> bus.post(aside)).get();
                Ping.draft(bus, stroke + 1).to(1).post();
            }
        });
        right.scope()
                .subscribe(
                        Ping.TOPIC,
                        1,
                        m -> Ping.draft(bus, m.get(Ping.N) + 1).to(0).post());

        left.hold();
        for (int ball = 0; ball < balls; ball++) {
            Ping.draft(bus, 0).to(0).post();
        }
        assertThat(bus.begin(aside).tryPost()).as("room in the ring").isFalse();
        left.deliverUntil("every rally ends", () -> finished.get() == balls);
        third.shutdown();

        assertThat(asides).hasValue(balls * strokes / 2);
    }

    @OnInboxAndWorker
    void closingTheBusEndsEveryWaitForRoom(Kind kind) throws Exception {
        Bus bus = bus(8);
        Recipient stalled = kind.open(bus);
        List<Future<Boolean>> waits = waitForRoom(bus, stalled, new Threads());

        // From another thread, because close waits for the stalled worker.
        Future<?> closing = new Threads().start(Executors.callable(bus::close));

        for (Future<Boolean> wait : waits) {
            assertThatThrownBy(wait::get).hasCauseInstanceOf(BusClosedException.class);
        }
        stalled.release();
        closing.get();
    }

    @OnInboxAndWorker
    void interruptEndsAWaitForRoomAndPostsNothing(Kind kind) throws Exception {
        Bus bus = bus(8);
        Recipient stalled = kind.open(bus);
        List<Integer> heard = Ping.heardBy(stalled.scope());
        Threads posters = new Threads();
        List<Future<Boolean>> waits = waitForRoom(bus, stalled, posters);

        posters.all().forEach(Thread::interrupt);

        for (Future<Boolean> wait : waits) {
            assertThatThrownBy(wait::get).hasCauseInstanceOf(InterruptedException.class);
        }
        stalled.deliver();
        assertThat(heard).isEqualTo(Ping.range(0, 8));
    }

    @Test
    void closingTheStalledInboxLetsEveryWaitingPostThrough() throws Exception {
        Bus bus = bus(8);
        Recipient stalled = Kind.INBOX.open(bus);
        List<Future<Boolean>> waits = waitForRoom(bus, stalled, new Threads());

        stalled.scope().close();

        for (Future<Boolean> wait : waits) {
            assertThat(wait.get()).isTrue();
        }
    }

    @Test
    @Tag(OwnJvm.TAG)
    void stalledReceiverIsNamedAtTheLimitAndClosingItCuresTheBus() throws Exception {
        assertThat(OwnJvm.run(StalledReceiver.class, "-Xmx128m").lines())
                .containsExactly("INBOX cured", "WORKER cured");
    }

    /** Fills the ring, and returns once a plain draft and a full batch's draft each wait an hour for room. */
    private static List<Future<Boolean>> waitForRoom(Bus bus, Recipient stalled, Threads posters) throws Exception {
        stalled.hold();
        Ping.post(bus, 0, 8);
        Future<Boolean> plain = posters.start(() -> Ping.draft(bus, -1).tryPost(1, HOURS));
        Future<Boolean> batched = posters.start(() -> {
            Batch batch = bus.newBatch(2);
            Ping.post(batch, -4, -2);
            return Ping.draft(batch, -2).tryPost(1, HOURS);
        });
        posters.awaitAll(Thread.State.TIMED_WAITING);
        return List.of(plain, batched);
    }

    private static void postHundred(Bus bus, Way way) throws InterruptedException {
        for (int number : Ping.range(0, 100)) {
            way.post(bus, publisher -> Ping.draft(publisher, number));
        }
    }
}
