package io.tickbus.internal.monitor;

import static io.tickbus.harness.Waits.spend;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.tickbus.Batch;
import io.tickbus.BusStats;
import io.tickbus.BusStats.TopicStats;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProfilingTest extends BusFixture {
    private final AtomicLong worked = new AtomicLong();

    @BeforeEach
    void turnProfilingOn() {
        use(builder().capacity(4).profiling(true));
    }

    private static TopicStats find(List<TopicStats> topics, Topic<?> topic) {
        return topics.stream()
                .filter(stats -> stats.topic().equals(topic))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void profilingIsOffUnlessTheBuilderTurnsItOn() {
        use(builder().capacity(4));
        Inbox inbox = openListening("game");
        ping(0);
        bus.post(Pong.TOPIC);
        inbox.drain();

        assertThat(bus.stats().topics()).isEmpty();
        assertThat(bus.stats().unheard()).isEmpty();
        assertThat(bus.stats().inboxes().get(0).topics()).isEmpty();
    }

    @OnInboxAndWorker
    void inboxCountsByTopicWhatItTookAndWhatReachedAHandler(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, 7, m -> {});
        game.scope().subscribe(Ping.TOPIC, 7, m -> {});

        draft(0).to(7).post();
        pings(2);
        bus.post(Pong.TOPIC);
        game.catchUp();

        assertThat(bus.stats().inboxes().get(0).topics())
                .extracting(TopicStats::topic, TopicStats::taken, TopicStats::heard)
                .containsExactlyInAnyOrder(tuple(Ping.TOPIC, 3L, 1L), tuple(Pong.TOPIC, 1L, 0L));
    }

    @Test
    void busCountsPostsOnceAndSumsTheInboxes() {
        List<Inbox> inboxes = List.of(openListening("first"), openListening("second"), bus.openInbox("deaf"));
        try (Batch batch = bus.newBatch(2);
                Timeline timeline = bus.newTimeline()) {
            batch.post(Ping.TOPIC);
            batch.post(Ping.TOPIC);
            draft(0).postEvery(timeline, 1);
            timeline.advance(2);
        }
        ping(0);
        assertThat(draft(0).tryPost()).isFalse();
        inboxes.forEach(Inbox::drain);

        assertThat(bus.stats().topics())
                .extracting(TopicStats::topic, TopicStats::posted, TopicStats::taken, TopicStats::heard)
                .containsExactly(tuple(Ping.TOPIC, 5L, 15L, 10L));
    }

    /** The bus reads the clock outside the handlers and inside the test, so its figure lies between theirs. */
    private void work() {
        long start = System.nanoTime();
        spend(Duration.ofMillis(1));
        worked.addAndGet(System.nanoTime() - start);
    }

    @OnInboxAndWorker
    void handlerTimeShowsWhatAteTheFrame(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, m -> work());
        long start = System.nanoTime();

        pings(3);
        game.catchUp();

        long elapsed = System.nanoTime() - start;
        BusStats stats = bus.stats();
        long nanos = find(stats.inboxes().get(0).topics(), Ping.TOPIC).handlerNanos();
        assertThat(nanos).isBetween(worked.get(), elapsed);
        assertThat(find(stats.topics(), Ping.TOPIC).handlerNanos()).isEqualTo(nanos);
    }

    @Test
    void handlersOfATargetOrOfEverythingAreTimedToo() {
        Inbox targeted = bus.openInbox("targeted");
        Inbox everything = bus.openInbox("everything");
        targeted.subscribe(Ping.TOPIC, 7, m -> work());
        everything.subscribeAll(m -> work());
        long start = System.nanoTime();

        draft(0).to(7).post();
        targeted.drain();
        everything.drain();

        long elapsed = System.nanoTime() - start;
        assertThat(find(bus.stats().topics(), Ping.TOPIC).handlerNanos()).isBetween(worked.get(), elapsed);
    }

    @Test
    void unheardListsTheTopicsThatWerePostedButReachedNoHandler() {
        Inbox inbox = openListening("game");
        Inbox deaf = bus.openInbox("deaf");
        inbox.subscribe(Pong.TOPIC, 7, note("another target"));
        Scope paused = inbox.newScope();
        paused.subscribe(Chat.TOPIC, note("paused"));
        paused.setEnabled(false);

        ping(0);
        bus.begin(Pong.TOPIC).to(8).post();
        bus.post(Chat.TOPIC, new Chat("anyone?"));
        inbox.drain();
        deaf.drain();

        assertThat(bus.stats().unheard()).containsExactlyInAnyOrder(Pong.TOPIC, Chat.TOPIC);
    }

    @Test
    void topicPostedWithNoInboxIsUnheard() {
        ping(0);

        assertThat(bus.stats().unheard()).containsExactly(Ping.TOPIC);
    }

    @Test
    void topicStaysHeardAfterItsInboxHasClosed() {
        try (Inbox inbox = openListening("game")) {
            ping(0);
            inbox.drain();
        }

        assertThat(bus.stats().unheard()).isEmpty();
        assertThat(find(bus.stats().topics(), Ping.TOPIC).heard()).isOne();
    }

    @Test
    void handlerThatThrowsHasStillHeard() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Ping.TOPIC, throwing(new IOException()));

        ping(0);
        inbox.drain();

        assertThat(bus.stats().unheard()).isEmpty();
        assertThat(takeFailures()).hasSize(1);
    }

    @Test
    void rowsAndInboxesPrintOnOneLine() {
        Inbox inbox = openListening("game");
        pings(3);
        inbox.drain(2);

        assertThat(inbox).hasToString("inbox \"game\"");
        assertThat(bus.stats().inboxes().get(0)).hasToString("game: backlog 1, peak 3, taken 2, errors 0");
        assertThat(bus.stats().topics().get(0)).asString().matches("fixture.ping: posted 3, taken 2, heard 2, \\d+ ns");
    }

    @Test
    void tableShowsTheTopicsAndWhichWentUnheard() {
        Inbox inbox = openListening("game");
        pings(37);
        bus.post(Pong.TOPIC);
        inbox.drain();

        assertThat(bus.stats().toString())
                .containsPattern("fixture\\.ping.* 37 ")
                .containsPattern("(?is)(unheard|nobody).*fixture\\.pong");
    }

    @Test
    void eachOfManyTopicsHasFiguresOfItsOwn() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribeAll(7, m -> {});
        List<Topic<Object>> topics =
                upTo(300).stream().map(n -> Topic.named("profiling.many." + n)).toList();

        for (Topic<Object> topic : topics) {
            bus.begin(topic).to(7).post();
            bus.post(topic);
        }
        inbox.drain();
        topics.forEach(bus::post);

        assertThat(bus.stats().inboxes().get(0).topics())
                .hasSize(300)
                .allMatch(row -> row.posted() == 3 && row.taken() == 2 && row.heard() == 1)
                .isSortedAccordingTo(
                        Comparator.comparingLong(TopicStats::handlerNanos).reversed());
    }

    @Test
    void tryPostAndTryFlushAreCountedToo() {
        Batch batch = bus.newBatch(2);
        batch.post(Ping.TOPIC);

        assertThat(draft(0).tryPost()).isTrue();
        assertThat(batch.tryFlush()).isTrue();

        assertThat(find(bus.stats().topics(), Ping.TOPIC).posted()).isEqualTo(2);
    }
}
