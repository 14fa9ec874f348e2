package io.tickbus;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Everything;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Refusals;
import io.tickbus.harness.Watchlist;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TopicBatchTest extends BusFixture {
    private static final Topic<String> SAY = Topic.of("test.run.say", String.class);

    private static void add(TopicBatch<Ping> batch, int from, int to) {
        IntStream.range(from, to).forEach(n -> batch.add().set(Ping.N, n));
    }

    @OnInboxAndWorker
    void everyKindOfFieldArrivesAndNoneLingersInTheNextMessage(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Everything.TOPIC, 7, m -> heard.add(Everything.read(m)));
        game.scope().subscribe(Everything.TOPIC, m -> heard.add(m.hasTarget()));
        TopicBatch<Everything> batch = bus.newBatch(Everything.TOPIC, 1);

        batch.add(7)
                .set(Everything.BOOLEAN, true)
                .set(Everything.INT, -7)
                .set(Everything.LONG, Long.MIN_VALUE + 1)
                .set(Everything.FLOAT, 12.5f)
                .set(Everything.DOUBLE, -0.25)
                .set(Everything.ENUM, Everything.Element.ICE)
                .set(Everything.TEXT, "ouch")
                .set(Everything.LIST, List.of("melee"));
        batch.add(7).add().flush();
        game.deliver();

        assertThat(heard).containsExactly(Everything.FILLED, true, Everything.unset(), true, false);
    }

    @Test
    void messagesCountAsPostedAtTheFlushOrWhenAnAddFindsItFull() {
        Inbox game = openListening("game");
        TopicBatch<Ping> batch = bus.newBatch(Ping.TOPIC, 3);

        add(batch, 1, 4);
        ping(0);
        assertThat(game.backlog()).isOne();
        add(batch, 4, 5);
        ping(5);
        batch.flush();
        game.drain();

        assertThat(heard).containsExactly(0, 1, 2, 3, 5, 4);
    }

    @Test
    void flushThatFailsInAnyWayKeepsTheMessages() throws Exception {
        useFixedRing(4);
        Inbox game = openListening("game");
        TopicBatch<Ping> batch = bus.newBatch(Ping.TOPIC, 2);
        pings(3);
        add(batch, 3, 5);

        assertThat(batch.tryFlush()).isFalse();
        assertThat(batch.tryFlush(0, MILLISECONDS)).isFalse();
        assertThat(batch.tryFlush(2, MILLISECONDS)).isFalse();
        assertThatThrownBy(batch::flush).isInstanceOf(BusFullException.class);
        assertThatThrownBy(batch::add).isInstanceOf(BusFullException.class);
        assertThatThrownBy(batch::close).isInstanceOf(BusFullException.class);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> heard.add(batch.tryFlush(1, HOURS))).isInstanceOf(InterruptedException.class);
        assertThat(bus.stats().refused()).isEqualTo(6);

        Background<Boolean> waiting =
                Background.call(() -> batch.tryFlush(1, HOURS)).blocked();
        game.drain(3);
        assertThat(waiting.join()).isTrue();
        game.drain();
        assertThat(heard).isEqualTo(upTo(5));
    }

    @Test
    @SuppressWarnings("unchecked") // the slip that is being made
    void slipsAreRefusedAndCostNoMessage() {
        Inbox game = openListening("game");
        TopicBatch<Ping> batch = bus.newBatch(Ping.TOPIC, 4);

        Refusals.assertMisuse(() -> batch.set(Ping.N, 9), "fixture.ping", "add()");
        add(batch, 0, 2);
        Refusals.assertBadArgument(() -> batch.set((IntField<Ping>) (Field<?>) Everything.INT, 9), "level");
        Refusals.assertMisuse(() -> batch.value(new Ping() {}), "carries no value");
        batch.flush();
        Refusals.assertMisuse(() -> batch.set(Ping.N, 9), "after each flush");
        Refusals.assertBadArgument(() -> heard.add(bus.newBatch(Ping.TOPIC, 0)), "0", "1 to 64");
        Refusals.assertBadArgument(() -> heard.add(bus.newBatch(Ping.TOPIC, 65)), "65", "1 to 64");
        game.drain();

        assertThat(heard).isEqualTo(upTo(2));
    }

    @Test
    void messageThatLacksItsValueMayBeMendedOrLeftOut() {
        Inbox game = bus.openInbox("game");
        game.subscribe(SAY, m -> heard.add(m.target() + m.value()));
        TopicBatch<String> batch = bus.newBatch(SAY, 4);

        batch.add(1).value("a").add(2);
        Refusals.assertMisuse(batch::flush, "test.run.say", "value(...)");
        batch.value("b").add(3);
        Refusals.assertMisuse(() -> batch.add(4), "value(...)");
        batch.add(5).value("c").add(6);
        Refusals.assertMisuse(batch::close, "value(...)");
        Refusals.assertMisuse(() -> batch.value("too late"), "add()");
        game.drain();

        assertThat(heard).containsExactly("1a", "2b", "5c");
    }

    @Test
    void closingFlushesAndThenBatchAndBusRefuse() {
        Inbox game = openListening("game");
        Scope level = game.newScope();
        TopicBatch<Ping> owned = level.own(bus.newBatch(Ping.TOPIC, 4));
        TopicBatch<Ping> other = bus.newBatch(Ping.TOPIC, 4);
        add(owned, 0, 2);

        level.close();
        bus.close();
        game.drain();

        assertThat(heard).isEqualTo(upTo(2));
        Refusals.assertMisuse(owned::add, "closed");
        assertThatThrownBy(other::add).isInstanceOf(BusClosedException.class);
    }

    @Test
    void flushedObjectsAndClosedBatchesAreLetGoOf() {
        Watchlist watchlist = new Watchlist();
        Inbox game = watchlist.keep(bus.openInbox("game"));
        watchlist
                .keep(bus.newBatch(Ping.TOPIC, 4))
                .add()
                .set(Ping.CARGO, watchlist.watch("cargo", new Object()))
                .flush();
        game.own(watchlist.watch("batch", bus.newBatch(Ping.TOPIC, 4))).close();

        game.drain();

        watchlist.assertAllCollected();
    }
}
