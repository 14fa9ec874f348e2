package io.tickbus.internal.scope;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Handler;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Topic;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SubscribingTest extends BusFixture {
    @OnInboxAndWorker
    void inboxStartsWithTheMessagesPostedAfterItWasOpened(Kind kind) {
        openUndrained("older");
        ping(-1);
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);

        ping(0);
        game.catchUp();

        assertThat(heard).containsExactly(0);
    }

    @Test
    void subscriptionStartsWithTheNextMessageThatItsInboxTakes() {
        Inbox inbox = bus.openInbox("game");
        pings(3);
        inbox.drain(1);

        inbox.subscribe(Ping.TOPIC, this::noteNumber);
        inbox.drain();

        assertThat(heard).containsExactly(1, 2);
    }

    @OnInboxAndWorker
    void entityThatSubscribesOnItsSpawnGetsTheDamageQueuedBehindIt(Kind kind) {
        Recipient game = open(kind);
        Gate gate = newGate();
        game.scope().subscribe(Pong.TOPIC, spawn -> {
            gate.pass();
            game.scope().subscribe(Ping.TOPIC, spawn.target(), this::noteNumber);
            game.scope().subscribeAll(spawn.target(), m -> heard.add(m.topic()));
        });

        bus.begin(Pong.TOPIC).to(7).post();
        draft(1).to(7).post();
        gate.open();
        game.catchUp();

        assertThat(heard).containsExactly(1, Ping.TOPIC);
    }

    @Test
    void nothingPostedAfterSubscribeReturnedIsMissedByARunningWorker() {
        Worker worker = bus.startWorker("game");

        for (int n = 0; n < 1_000; n++) {
            worker.subscribe(Ping.TOPIC, n, this::noteNumber);
            draft(n).to(n).post();
        }
        Recipient.flush(worker);

        assertThat(heard).isEqualTo(upTo(1_000));
    }

    @OnInboxAndWorker
    void anyThreadMaySubscribeAndClose(Kind kind) throws Exception {
        Recipient game = open(kind);
        Subscription subscription = Background.call(() -> game.scope().subscribe(Ping.TOPIC, this::noteNumber))
                .join();
        ping(0);
        game.catchUp();

        Background.run(subscription::close).join();
        ping(1);
        game.catchUp();

        assertThat(heard).containsExactly(0);
    }

    @OnInboxAndWorker
    void closedSubscriptionMissesTheMessageBeingDelivered(Kind kind) {
        Recipient game = open(kind);
        Scope scope = game.scope();
        List<Subscription> doomed = new ArrayList<>();
        scope.subscribe(Ping.TOPIC, m -> doomed.forEach(Subscription::close));
        doomed.add(scope.subscribe(Ping.TOPIC, note("closed")));
        doomed.add(scope.subscribe(Ping.TOPIC, 7, note("closed")));
        doomed.add(scope.subscribeAll(noteAny("closed")));
        doomed.add(scope.subscribeAll(7, noteAny("closed")));
        scope.subscribe(Ping.TOPIC, this::noteNumber);

        draft(0).to(7).post();
        draft(1).to(7).post();
        game.catchUp();

        assertThat(heard).containsExactly(0, 1);
    }

    @OnInboxAndWorker
    void handlerMayCloseItsOwnSubscription(Kind kind) {
        Recipient game = open(kind);
        AtomicReference<Subscription> once = new AtomicReference<>();
        once.set(game.scope().subscribe(Ping.TOPIC, m -> {
            once.get().close();
            heard.add("once");
        }));
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);

        pings(2);
        game.catchUp();

        assertThat(heard).containsExactly("once", 0, 1);
    }

    @OnInboxAndWorker
    void subscriptionClosedBeforeItsFirstMessageGetsNone(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);
        Subscription subscription = game.scope().subscribe(Ping.TOPIC, note("closed"));
        game.scope().subscribe(Ping.TOPIC, 7, note("closed")).close();

        subscription.close();
        subscription.close();
        draft(0).to(7).post();
        game.catchUp();

        assertThat(heard).containsExactly(0);
    }

    @Test
    void closeDoesNotWaitForACallOnAnotherThreadButFlushDoes() throws Exception {
        Worker worker = bus.startWorker("game");
        Gate gate = newGate();
        Subscription subscription = worker.subscribe(Ping.TOPIC, m -> {
            gate.pass();
            noteNumber(m);
        });
        pings(2);
        gate.awaitArrival();

        subscription.close();
        assertThat(worker.flush(1, MILLISECONDS)).isFalse();
        gate.open();
        Recipient.flush(worker);

        assertThat(heard).containsExactly(0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void survivorsKeepTheirOrderAsSubscriptionsComeAndGo(boolean targeted) {
        Inbox inbox = bus.openInbox("game");
        Random random = new Random(2);
        record Entry(int n, int priority, Subscription subscription) {}
        List<Entry> open = new ArrayList<>();

        for (int n : upTo(1_000)) {
            if (random.nextInt(12) < open.size()) {
                open.remove(random.nextInt(open.size())).subscription().close();
            } else {
                int priority = random.nextInt(3);
                Scope scope = inbox.newScope(priority);
                Handler<Ping> handler = m -> heard.add(n);
                open.add(new Entry(
                        n,
                        priority,
                        targeted ? scope.subscribe(Ping.TOPIC, 7, handler) : scope.subscribe(Ping.TOPIC, handler)));
            }
            if (random.nextInt(3) == 0) {
                heard.clear();
                draft(0).to(7).post();
                inbox.drain();

                open.sort(Comparator.comparingInt(Entry::priority).reversed());
                assertThat(heard).isEqualTo(open.stream().map(Entry::n).toList());
            }
        }
    }

    @Test
    void eachOfManyTopicsReachesItsOwnHandlerAndTheCatchAll() {
        Inbox inbox = bus.openInbox("game");
        List<Topic<Object>> topics = upTo(100).stream()
                .map(n -> Topic.named("subscribing.many." + n))
                .toList();
        topics.forEach(topic -> inbox.subscribe(topic, m -> heard.add(topic)));
        inbox.subscribeAll(m -> heard.add(m.topic()));

        topics.forEach(bus::post);
        inbox.drain();

        assertThat(heard)
                .isEqualTo(topics.stream()
                        .flatMap(topic -> Stream.of(topic, topic))
                        .toList());
    }
}
