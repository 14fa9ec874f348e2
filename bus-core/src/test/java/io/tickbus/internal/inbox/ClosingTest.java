package io.tickbus.internal.inbox;

import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Waits.await;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.BusClosedException;
import io.tickbus.Draft;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.CapturedLog;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.LogRecord;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ClosingTest extends BusFixture {
    private static void assertBusClosed(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(BusClosedException.class).hasMessageContaining("closed");
    }

    @Test
    void everyWayOfPostingThrowsOnceTheBusIsClosed() {
        Inbox inbox = bus.openInbox("game");
        Draft<Ping> begunEarlier = draft(0);

        bus.close();
        bus.close();

        assertBusClosed(begunEarlier::post);
        assertBusClosed(() -> bus.post(Ping.TOPIC));
        assertBusClosed(() -> bus.post(Chat.TOPIC, new Chat("gg")));
        assertBusClosed(() -> draft(0).tryPost());
        assertBusClosed(() -> draft(0).tryPost(1, HOURS));
        assertThat(inbox.drain()).isZero();
        assertThat(bus.stats().posted()).isZero();
    }

    @Test
    void busThatIsFullAndClosedSaysThatItIsClosed() {
        useFixedRing(2);
        openUndrained("game");
        pings(2);
        Background<Boolean> waiting =
                Background.call(() -> draft(0).tryPost(1, HOURS)).blocked();

        bus.close();

        assertBusClosed(waiting::join);
        assertBusClosed(() -> ping(0));
        assertBusClosed(() -> draft(0).tryPost());
    }

    @Test
    void closedBusStartsNothingNew() {
        Timeline timeline = bus.newTimeline();
        Batch batch = bus.newBatch(2);
        bus.close();

        assertBusClosed(() -> bus.openInbox("game"));
        assertBusClosed(() -> bus.startWorker("audio"));
        assertBusClosed(() -> bus.newBatch(2));
        assertBusClosed(bus::newTimeline);
        assertBusClosed(() -> batch.post(Ping.TOPIC));
        assertBusClosed(() -> draft(0).postAfter(timeline, 1));
    }

    @Test
    void timerThatComesDueOnAClosedBusThrows() {
        Timeline timeline = bus.newTimeline();
        draft(0).postAfter(timeline, 1);

        bus.close();

        assertBusClosed(() -> timeline.advance(1));
    }

    @Test
    void inboxCanStillBeDrainedOfWhatItHoldsButItsFollowUpsThrow() {
        use(builder().capacity(2));
        Inbox inbox = openListening("game");
        inbox.subscribe(Ping.TOPIC, m -> assertBusClosed(() -> bus.post(Pong.TOPIC)));
        pings(9);

        bus.close();

        assertThat(inbox.drain(4)).isEqualTo(4);
        assertThat(inbox.drain()).isEqualTo(5);
        assertThat(inbox.drain()).isZero();
        assertThat(heard).isEqualTo(upTo(9));
    }

    @OnInboxAndWorker
    void postThatRacesWithCloseIsDeliveredOrThrows(Kind kind) throws Exception {
        Recipient game = open(kind);
        AtomicInteger delivered = new AtomicInteger();
        AtomicInteger returned = new AtomicInteger();
        game.scope().subscribeAll(m -> delivered.incrementAndGet());
        List<Background<Boolean>> posters = upTo(2).stream()
                .map(n -> Background.run(() -> {
                    while (true) {
                        if (draft(0).tryPost()) {
                            returned.incrementAndGet();
                        } else {
                            Thread.yield();
                        }
                    }
                }))
                .toList();
        await("the posters are under way", () -> returned.get() > 0);

        bus.close();
        posters.forEach(poster -> assertBusClosed(poster::join));
        game.catchUp();

        assertThat(delivered).hasValue(returned.get());
    }

    @Test
    void workersFinishTheirBacklogAndStop() throws Exception {
        List<Thread> threads = useRecordedThreads(builder());
        bus.startWorker("idle");
        Gate gate = newGate();
        startStalled("audio", gate);
        ping(1);

        Background<Boolean> close = Background.run(bus::close).blocked();
        gate.open();
        close.join();

        assertThat(heard).containsExactly(0, 1);
        assertThat(threads).hasSize(2).noneMatch(Thread::isAlive);
    }

    @Test
    void workersStillBusyAfterTheTimeoutAreNamed() {
        List<Thread> threads = useRecordedThreads(builder().closeTimeout(Duration.ofMillis(5)));
        Gate first = newGate();
        Gate second = newGate();
        startStalled("audio", first);
        startStalled("network", second);

        assertMisuse(bus::close, "audio", "network", "closeTimeout");

        assertBusClosed(() -> ping(0));
        first.open();
        second.open();
        await("the threads end", () -> threads.stream().noneMatch(Thread::isAlive));
    }

    @Test
    void manyBusyWorkersAreNamedOnABoundedLineAndOnlyOnce() {
        use(builder().capacity(4).closeTimeout(Duration.ofMillis(1)));
        Gate gate = newGate();
        for (int n : upTo(20)) {
            bus.startWorker(n + "x".repeat(150)).subscribeAll(m -> gate.pass());
        }
        ping(0);
        upTo(20).forEach(n -> gate.awaitArrival());

        assertMisuse(bus::close, "0xxx", "others");

        bus.close();
    }

    @Test
    void closeFromAWorkersHandlerWaitsForNobodyAndLosesNothing() {
        List<Thread> threads = useRecordedThreads(builder());
        Gate gate = newGate();
        startStalled("stalled", gate);
        bus.startWorker("quitter").subscribe(Pong.TOPIC, m -> {
            bus.close();
            heard.add("closed");
        });
        ping(1);

        bus.post(Pong.TOPIC);
        await("close has returned", () -> heard.contains("closed"));
        gate.open();

        await("the threads end", () -> threads.stream().noneMatch(Thread::isAlive));
        assertThat(heard).containsExactly("closed", 0, 1);
    }

    @Test
    void closeFromAnInboxsHandlerLetsTheDrainFinish() {
        Inbox inbox = openListening("game");
        inbox.subscribeAll(m -> bus.close());
        pings(3);

        assertThat(inbox.drain()).isEqualTo(3);
        assertThat(heard).isEqualTo(upTo(3));
    }

    @Test
    void workerStoppedByTheBusClosesWhatItOwnsOnce() {
        Worker worker = bus.startWorker("audio");
        worker.subscribe(Ping.TOPIC, this::noteNumber);
        worker.own(() -> heard.add("device closed"));
        ping(0);

        bus.close();
        assertThat(heard).containsExactly(0, "device closed");
        worker.close();
        assertThat(heard).containsExactly(0, "device closed");
    }

    @Test
    void workerStoppedByTheBusLogsAResourceThatFailsToClose() {
        RuntimeException failure = new IllegalStateException("stuck");
        bus.startWorker("audio").own(() -> {
            throw failure;
        });

        try (CapturedLog log = new CapturedLog()) {
            bus.close();

            assertThat(log.records).extracting(LogRecord::getThrown).containsExactly(failure);
        }
    }

    private List<Thread> useRecordedThreads(Bus.Builder builder) {
        List<Thread> threads = new ArrayList<>();
        use(builder.capacity(64).threadFactory(task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            threads.add(thread);
            return thread;
        }));
        return threads;
    }
}
