package io.tickbus.internal.ring;

import static io.tickbus.harness.Waits.await;
import static io.tickbus.harness.Waits.awaitCollected;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Waits;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What the bus lets go of, and when. */
class RetentionTest extends BusFixture {
    private static WeakReference<Object> handOver(Consumer<Object> use) {
        Object object = new Object();
        use.accept(object);
        return new WeakReference<>(object);
    }

    private Draft<Ping> carrying(Object cargo) {
        return draft(0).set(Ping.CARGO, cargo);
    }

    @OnInboxAndWorker
    void busLetsGoOfAnObjectOnceEveryInboxIsPastIt(Kind kind) {
        use(builder().capacity(2));
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, m -> {});
        Inbox slow = bus.openInbox("slow");
        slow.subscribe(Ping.TOPIC, m -> heard.add(m.get(Ping.CARGO) != null));
        List<WeakReference<Object>> cargoes = upTo(5).stream()
                .map(n -> handOver(cargo -> carrying(cargo).post()))
                .toList();

        game.catchUp();
        slow.drain();

        assertThat(heard).hasSize(5).containsOnly(true);
        awaitCollected(cargoes);
    }

    @Test
    void busLetsGoOfObjectsThatNobodyWillReceive() {
        useFixedRing(2);
        Inbox closed = bus.openInbox("closed");
        Timeline timeline = bus.newTimeline();
        Timeline ended = bus.newTimeline();
        Batch batch = bus.newBatch(2);
        List<WeakReference<Object>> objects = List.of(
                handOver(cargo -> {
                    batch.begin(Ping.TOPIC).set(Ping.CARGO, cargo).post();
                    batch.flush();
                }),
                handOver(cargo -> {
                    carrying(cargo).postAfter(timeline, 0);
                    timeline.advance(0);
                }),
                handOver(cargo -> timeline.cancel(carrying(cargo).postAfter(timeline, 1))),
                handOver(cargo -> carrying(cargo).postAfter(ended, 1)),
                handOver(cargo -> assertThat(carrying(cargo).tryPost()).isFalse()));

        ended.close();
        closed.close();

        try {
            awaitCollected(objects);
        } finally {
            Reference.reachabilityFence(List.of(closed, timeline, ended, batch));
        }
    }

    @Test
    void busLetsGoOfAnObjectAmongPlainMessagesWhicheverInboxPassesItLast() {
        Inbox first = bus.openInbox("first");
        Inbox second = bus.openInbox("second");

        for (List<Inbox> order : List.of(List.of(first, second), List.of(second, first))) {
            pings(3);
            WeakReference<Object> object = handOver(cargo -> carrying(cargo).post());
            pings(3);
            order.forEach(Inbox::drain);

            awaitCollected(List.of(object));
        }
    }

    @Test
    void busWithNoInboxKeepsNoObject() {
        awaitCollected(List.of(handOver(cargo -> carrying(cargo).post())));
    }

    @OnInboxAndWorker
    void closedSubscriptionLetsGoOfItsHandlerWithoutAnotherMessage(Kind kind) {
        Recipient game = open(kind);
        Scope level = game.scope().newScope();
        List<Subscription> subscriptions = new ArrayList<>();
        List<WeakReference<Object>> captured = List.of(
                handOver(o -> subscriptions.add(game.scope().subscribe(Pong.TOPIC, m -> heard.add(o)))),
                handOver(o -> subscriptions.add(game.scope().subscribeAll(7, m -> heard.add(o)))),
                handOver(o -> level.subscribe(Pong.TOPIC, 7, m -> heard.add(o))),
                handOver(o -> level.own(() -> assertThat(o).isNotNull())));
        ping(0);
        game.catchUp();

        subscriptions.forEach(Subscription::close);
        subscriptions.clear();
        level.close();
        game.catchUp();

        awaitCollected(captured);
    }

    @Test
    void inboxLetsGoOfClosedScopesAndSubscriptions() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribeAll(m -> {});
        List<AutoCloseable> held = new ArrayList<>(List.of(
                inbox.newScope(),
                inbox.subscribe(Ping.TOPIC, m -> {}),
                inbox.subscribe(Ping.TOPIC, 7, m -> {}),
                inbox.subscribeAll(8, m -> {}),
                inbox.subscribeAll(m -> {}),
                inbox.afterDrain(() -> {}),
                bus.openInbox("closed"),
                bus.newTimeline()));
        List<WeakReference<Object>> references =
                held.stream().map(WeakReference<Object>::new).toList();
        ping(0);
        inbox.drain();

        held.forEach(RetentionTest::close);
        held.clear();
        ping(1);
        inbox.drain();

        awaitCollected(references);
    }

    @Test
    void draftThatIsNeverEndedLeaksNothing() {
        Topic<Object> anything = Topic.of("retention.anything", Object.class);
        List<Function<Object, Draft<?>>> beginnings = List.of(
                this::carrying,
                cargo -> draft(0).setBoxed(Ping.CARGO, cargo),
                cargo -> bus.begin(anything).value(cargo));

        for (Function<Object, Draft<?>> beginning : beginnings) {
            awaitCollected(
                    List.of(handOver(cargo -> assertThat(beginning.apply(cargo)).isNotNull())));
        }
    }

    @Test
    void inboxThatIsNotBeingDrainedHoardsNoClosedSubscriptionsAndLosesNoOpenOnes() {
        Inbox inbox = bus.openInbox("game");
        Subscription seen = inbox.subscribe(Ping.TOPIC, note("closed"));
        inbox.drain();
        seen.close();
        List<WeakReference<Subscription>> closed = new ArrayList<>();

        for (int n : upTo(2_000)) {
            Subscription subscription = inbox.subscribe(Ping.TOPIC, m -> heard.add(n / 100));
            if (n % 100 != 0) {
                subscription.close();
                closed.add(new WeakReference<>(subscription));
            }
        }

        awaitCollected(closed.subList(0, 1_000));
        ping(0);
        inbox.drain();
        assertThat(heard).isEqualTo(upTo(20));
    }

    @Test
    void busLetsGoOfAClosedWorker() {
        List<Worker> held = new ArrayList<>(List.of(bus.startWorker("audio")));
        WeakReference<Worker> worker = new WeakReference<>(held.get(0));

        held.remove(0).close();

        awaitCollected(List.of(worker));
    }

    @Test
    void workerOnAQuietBusLetsGoOfAClosedSubscription() {
        Worker worker = bus.startWorker("audio");
        AtomicReference<Thread> thread = new AtomicReference<>();
        List<Subscription> held =
                new ArrayList<>(List.of(worker.subscribeAll(m -> thread.set(Thread.currentThread()))));
        WeakReference<Subscription> subscription = new WeakReference<>(held.get(0));
        ping(0);
        Recipient.flush(worker);
        await("the worker parks", () -> thread.get().getState() == Thread.State.WAITING);

        held.remove(0).close();

        awaitCollected(List.of(subscription));
    }

    @Test
    void closedInboxThatIsStillReferredToKeepsNoSubscription() {
        Inbox inbox = bus.openInbox("game");
        WeakReference<Subscription> routed = new WeakReference<>(inbox.subscribeAll(m -> {}));
        inbox.drain();
        WeakReference<Subscription> queued = new WeakReference<>(inbox.subscribeAll(m -> {}));

        inbox.close();

        awaitCollected(List.of(routed, queued));
        assertThat(inbox.drain()).isZero();
    }

    @Test
    void threadThatPostedDoesNotKeepAClosedBusOrWhatItHeld() {
        WeakReference<Object> undelivered = handOver(cargo -> {
            try (Bus gone = Bus.builder().capacity(4).build()) {
                assertThat(gone.openInbox("game")).isNotNull();
                gone.begin(Ping.TOPIC).set(Ping.CARGO, cargo).post();
            }
        });

        awaitCollected(List.of(undelivered));
    }

    private static void close(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void busLetsGoOfAClosedWorkersThread() {
        List<WeakReference<Thread>> threads = new ArrayList<>();
        use(builder().threadFactory(task -> {
            Thread thread = new Thread(task);
            threads.add(new WeakReference<>(thread));
            return thread;
        }));

        bus.startWorker("audio").close();

        assertThat(threads).hasSize(1);
        Waits.awaitCollected(threads);
    }
}
