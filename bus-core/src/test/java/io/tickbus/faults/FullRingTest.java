package io.tickbus.faults;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.BusClosedException;
import io.tickbus.Topic;
import io.tickbus.Waits;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FullRingTest extends FaultFixture {
    @ForBothKinds
    void burstPostedBeforeAnyDrainArrivesInOrder(Kind kind) throws Exception {
        for (Way way : Way.growing()) {
            Bus bus = bus(8);
            Receiver receiver = kind.open(bus);
            List<Integer> heard = Numbered.heardBy(receiver.scope());

            receiver.hold();
            postHundred(bus, way);
            receiver.deliver();

            assertThat(heard).as("%s", way).isEqualTo(Numbered.range(0, 100));
        }
    }

    @ForBothKinds
    void burstPostedByAHandlerArrivesInOrder(Kind kind) throws Exception {
        Topic<Void> trigger = Topic.named("faults.trigger");
        for (Way way : Way.growing()) {
            Bus bus = bus(8);
            Receiver receiver = kind.open(bus);
            List<Integer> heard = Numbered.heardBy(receiver.scope());
            receiver.scope().subscribe(trigger, m -> postHundred(bus, way));

            bus.post(trigger);
            receiver.settle();

            assertThat(heard).as("%s", way).isEqualTo(Numbered.range(0, 100));
        }
    }

    @ForBothKinds
    void floodNeitherStarvesFollowUpsNorKeepsTheRingGrowing(Kind kind) throws Exception {
        int roots = 2_000;
        Bus bus = bus(8);
        Receiver receiver = kind.open(bus);
        int[] heardAtLevel = new int[4];
        receiver.scope().subscribe(Numbered.TOPIC, m -> {
            int level = m.get(Numbered.NUMBER);
            heardAtLevel[level]++;
            if (level < 3) {
                Numbered.draft(bus, level + 1).post();
                Numbered.draft(bus, level + 1).post();
            }
        });
        receiver.hold();
        for (int i = 0; i < 8; i++) {
            Numbered.draft(bus, 0).post();
        }

        Future<?> flood = new Threads().start(() -> {
            for (int i = 8; i < roots; i++) {
                Waits.await("there is room", () -> Numbered.draft(bus, 0).tryPost());
            }
            return null;
        });
        receiver.deliverUntil("the flood ends", flood::isDone);
        flood.get();
        receiver.settle();

        assertThat(heardAtLevel).containsExactly(roots, 2 * roots, 4 * roots, 8 * roots);
        // At most nine roots are under way at a time, and each becomes at most eight messages.
        assertThat(bus.stats().ringSize()).isBetween(16, 128);
    }

    @ForBothKinds
    void receiversAnswerEachOtherWhileOneWaitsForAThirdPoster(Kind kind) throws Exception {
        int balls = 16;
        int strokes = 40;
        Topic<Void> aside = Topic.named("faults.aside");
        Bus bus = bus(8);
        Receiver left = kind.open(bus, "left");
        Receiver right = Kind.WORKER.open(bus, "right");
        ExecutorService third = Executors.newSingleThreadExecutor(new Threads());
        AtomicInteger asides = new AtomicInteger();
        AtomicInteger finished = new AtomicInteger();
        left.scope().subscribe(aside, m -> asides.incrementAndGet());
        left.scope().subscribe(Numbered.TOPIC, 0, m -> {
            int stroke = m.get(Numbered.NUMBER);
            if (stroke == strokes) {
                finished.incrementAndGet();
            } else {
                third.submit(() -> bus.post(aside)).get();
                Numbered.draft(bus, stroke + 1).to(1).post();
            }
        });
        right.scope()
                .subscribe(
                        Numbered.TOPIC,
                        1,
                        m -> Numbered.draft(bus, m.get(Numbered.NUMBER) + 1)
                                .to(0)
                                .post());

        left.hold();
        for (int ball = 0; ball < balls; ball++) {
            Numbered.draft(bus, 0).to(0).post();
        }
        assertThat(bus.begin(aside).tryPost()).as("room in the ring").isFalse();
        left.deliverUntil("every rally ends", () -> finished.get() == balls);
        third.shutdown();

        assertThat(asides).hasValue(balls * strokes / 2);
    }

    @ForBothKinds
    void closingTheBusEndsEveryWaitForRoom(Kind kind) throws Exception {
        Bus bus = bus(8);
        Receiver stalled = kind.open(bus);
        List<Future<Boolean>> waits = waitForRoom(bus, stalled, new Threads());

        // From another thread, because close waits for the stalled worker.
        Future<?> closing = new Threads().start(Executors.callable(bus::close));

        for (Future<Boolean> wait : waits) {
            assertThatThrownBy(wait::get).hasCauseInstanceOf(BusClosedException.class);
        }
        stalled.release();
        closing.get();
    }

    @ForBothKinds
    void interruptEndsAWaitForRoomAndPostsNothing(Kind kind) throws Exception {
        Bus bus = bus(8);
        Receiver stalled = kind.open(bus);
        List<Integer> heard = Numbered.heardBy(stalled.scope());
        Threads posters = new Threads();
        List<Future<Boolean>> waits = waitForRoom(bus, stalled, posters);

        posters.all().forEach(Thread::interrupt);

        for (Future<Boolean> wait : waits) {
            assertThatThrownBy(wait::get).hasCauseInstanceOf(InterruptedException.class);
        }
        stalled.deliver();
        assertThat(heard).isEqualTo(Numbered.range(0, 8));
    }

    @Test
    void closingTheStalledInboxLetsEveryWaitingPostThrough() throws Exception {
        Bus bus = bus(8);
        Receiver stalled = Kind.INBOX.open(bus);
        List<Future<Boolean>> waits = waitForRoom(bus, stalled, new Threads());

        stalled.scope().close();

        for (Future<Boolean> wait : waits) {
            assertThat(wait.get()).isTrue();
        }
    }

    @Test
    void stalledReceiverIsNamedAtTheLimitAndClosingItCuresTheBus() throws Exception {
        assertThat(OwnJvm.run(StalledReceiver.class, "-Xmx128m").lines())
                .containsExactly("INBOX cured", "WORKER cured");
    }

    /** Fills the ring, and returns once a plain draft and a full batch's draft each wait an hour for room. */
    private static List<Future<Boolean>> waitForRoom(Bus bus, Receiver stalled, Threads posters) throws Exception {
        stalled.hold();
        Numbered.post(bus, 0, 8);
        Future<Boolean> plain = posters.start(() -> Numbered.draft(bus, -1).tryPost(1, HOURS));
        Future<Boolean> batched = posters.start(() -> {
            Batch batch = bus.newBatch(2);
            Numbered.post(batch, -4, -2);
            return Numbered.draft(batch, -2).tryPost(1, HOURS);
        });
        posters.awaitAll(Thread.State.TIMED_WAITING);
        return List.of(plain, batched);
    }

    private static void postHundred(Bus bus, Way way) throws InterruptedException {
        for (int number : Numbered.range(0, 100)) {
            way.post(bus, publisher -> Numbered.draft(publisher, number));
        }
    }
}
