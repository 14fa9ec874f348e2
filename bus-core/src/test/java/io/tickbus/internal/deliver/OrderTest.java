package io.tickbus.internal.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.Handler;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.StartingSequence;
import io.tickbus.Subscription;
import io.tickbus.Timeline;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderTest extends BusFixture {
    @OnInboxAndWorker
    void messagesOfAllTopicsArriveInTheOrderPosted(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Chat.TOPIC, m -> heard.add(m.value().text()));
        game.scope().subscribe(Pong.TOPIC, note("pong"));
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);

        ping(1);
        bus.post(Pong.TOPIC);
        bus.post(Chat.TOPIC, new Chat("gg"));
        ping(2);
        game.catchUp();

        assertThat(heard).containsExactly(1, "pong", "gg", 2);
    }

    @OnInboxAndWorker
    void postThatReturnedComesBeforeOneThatAnotherThreadBeginsLater(Kind kind) throws Exception {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);

        for (int n : List.of(0, 2, 4)) {
            Background.run(() -> ping(n)).join();
            ping(n + 1);
        }
        game.catchUp();

        assertThat(heard).isEqualTo(upTo(6));
    }

    @Test
    void everyInboxAndWorkerSeesOneOrderAndEachMessageOnce() throws Exception {
        int each = 2_000;
        List<Recipient> recipients =
                List.of(Kind.INBOX.open(bus, "eager"), Kind.WORKER.open(bus, "audio"), Kind.INBOX.open(bus, "late"));
        List<List<Integer>> orders = new ArrayList<>();
        for (Recipient recipient : recipients) {
            List<Integer> order = new ArrayList<>();
            recipient.scope().subscribe(Ping.TOPIC, m -> order.add(m.get(Ping.N)));
            orders.add(order);
        }

        List<Background<Boolean>> posters = upTo(3).stream()
                .map(poster -> Background.run(() -> upTo(each).forEach(n -> ping(poster * each + n))))
                .toList();
        for (Background<Boolean> poster : posters) {
            recipients.get(0).catchUp();
            poster.join();
        }
        recipients.forEach(Recipient::catchUp);

        List<Integer> order = orders.get(0);
        assertThat(orders.get(1)).isEqualTo(order);
        assertThat(orders.get(2)).isEqualTo(order);
        assertThat(order.stream().sorted(Comparator.comparing(n -> n / each)).toList())
                .as("a stable sort by poster")
                .isEqualTo(upTo(3 * each));
    }

    @OnInboxAndWorker
    void postMadeByAHandlerJoinsTheEnd(Kind kind) {
        Recipient game = open(kind);
        Gate gate = newGate();
        game.scope().subscribe(Pong.TOPIC, m -> {
            gate.pass();
            ping(2);
        });
        game.scope().subscribe(Pong.TOPIC, note("pong"));
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);

        bus.post(Pong.TOPIC);
        pings(2);
        gate.open();
        game.catchUp();

        assertThat(heard).containsExactly("pong", 0, 1, 2);
    }

    @OnInboxAndWorker
    void handlersRunInTheOrderSubscribedWhateverKindEachIs(Kind kind) {
        Recipient game = open(kind);
        List<Scope> scopes =
                List.of(game.scope(), game.scope().newScope(), game.scope().newScope());
        Random random = new Random(1);
        for (int n : upTo(40)) {
            Scope scope = scopes.get(random.nextInt(scopes.size()));
            switch (random.nextInt(4)) {
                case 0 -> scope.subscribe(Ping.TOPIC, m -> heard.add(n));
                case 1 -> scope.subscribe(Ping.TOPIC, 7, m -> heard.add(n));
                case 2 -> scope.subscribeAll(m -> heard.add(n));
                default -> scope.subscribeAll(7, m -> heard.add(n));
            }
        }

        draft(0).to(7).post();
        game.catchUp();

        assertThat(heard).isEqualTo(upTo(40));
    }

    @OnInboxAndWorker
    void handlerSubscribedTwiceIsTwoSubscriptions(Kind kind) {
        Recipient game = open(kind);
        Handler<Ping> handler = this::noteNumber;
        Subscription first = game.scope().subscribe(Ping.TOPIC, handler);
        game.scope().subscribe(Ping.TOPIC, handler);

        ping(1);
        game.catchUp();
        first.close();
        ping(2);
        game.catchUp();

        assertThat(heard).containsExactly(1, 1, 2);
    }

    @OnInboxAndWorker
    void batchedMessageCountsWhenFlushedAndATimersWhenItFires(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);
        Timeline timeline = bus.newTimeline();
        Batch batch = bus.newBatch(4);

        draft(3).postAfter(timeline, 0);
        batch.begin(Ping.TOPIC).set(Ping.N, 1).post();
        ping(0);
        batch.flush();
        ping(2);
        timeline.advance(0);
        ping(4);
        game.catchUp();

        assertThat(heard).isEqualTo(upTo(5));
    }

    @ParameterizedTest
    @ValueSource(longs = {(1L << 31) - 10, (1L << 32) - 10, 1L << 50})
    void orderHoldsAsTheSequencePassesLargeNumbers(long start) {
        use(StartingSequence.set(builder().capacity(4), start));
        Inbox inbox = openListening("game");

        pings(30);

        assertThat(inbox.drain()).isEqualTo(30);
        assertThat(heard).isEqualTo(upTo(30));
        assertThat(bus.stats().posted()).isEqualTo(30);
    }

    /** The Disruptor marks a published slot with its lap as an int, and a slot never published with -1. */
    @Test
    void newRingOnTheLapThatReadsAsMinusOneStartsEmpty() {
        use(StartingSequence.set(builder().capacity(4).maxCapacity(4), 4 * 0xffff_ffffL));
        bus.openInbox("passing").close();
        Inbox inbox = openListening("game");

        assertThat(pingUntilFull()).isEqualTo(4);
        inbox.drain();
        assertThat(heard).isEqualTo(upTo(4));
    }

    @Test
    void twoBusesShareTopicsButNoMessages() {
        Bus first = bus;
        Inbox deaf = openListening("game");
        use(builder().capacity(4));
        Inbox inbox = openListening("game");

        Draft<Ping> open = first.begin(Ping.TOPIC).set(Ping.N, 2);
        ping(1);
        assertThat(deaf.drain()).isZero();
        open.post();

        assertThat(inbox.drain()).isOne();
        assertThat(deaf.drain()).isOne();
        assertThat(heard).containsExactly(1, 2);
    }
}
