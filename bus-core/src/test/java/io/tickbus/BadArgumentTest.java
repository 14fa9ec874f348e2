package io.tickbus;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.BusStats.InboxStats;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Refusals;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A bad argument is refused at once and leaves the bus unharmed. */
class BadArgumentTest extends BusFixture {
    private Inbox inbox;

    @BeforeEach
    void openInbox() {
        inbox = openListening("game");
    }

    @AfterEach
    void busIsUnharmed() {
        inbox.drain();
        heard.clear();
        ping(1);

        assertThat(inbox.drain()).isOne();
        assertThat(heard).containsExactly(1);
        assertThat(bus.stats().inboxes()).extracting(InboxStats::name).containsExactly("game");
    }

    private static void assertNullsRefused(ThrowingCallable... calls) {
        assertThat(calls).allSatisfy(Refusals::assertNullRefused);
    }

    @Test
    void nullIsRefusedByTopics() {
        Topic<Object> topic = Topic.named("bad.null");

        assertNullsRefused(
                () -> Topic.named(null),
                () -> Topic.of(null, String.class),
                () -> Topic.of("bad.typeless", null),
                () -> Topic.find(null),
                () -> topic.intField(null),
                () -> topic.enumField("e", null),
                () -> topic.objectField("o", null));

        assertThat(Topic.find("bad.typeless")).isEmpty();
        assertThat(topic.fields()).isEmpty();
    }

    @Test
    void nullIsRefusedByTheBuilderAndTheBus() {
        assertNullsRefused(
                () -> Bus.builder().onError(null),
                () -> Bus.builder().closeTimeout(null),
                () -> Bus.builder().threadFactory(null),
                () -> bus.openInbox(null),
                () -> bus.startWorker(null),
                () -> bus.startWorker("audio", null),
                () -> new BusNode(null) {});
    }

    @Test
    void nullIsRefusedByPublishersAndDrafts() {
        try (Batch batch = bus.newBatch(4)) {
            for (Publisher publisher : List.of(bus, batch)) {
                assertNullsRefused(
                        () -> publisher.begin(null),
                        () -> publisher.post(null),
                        () -> publisher.post(null, "gg"),
                        () -> publisher.post(Chat.TOPIC, null),
                        () -> publisher.begin(Chat.TOPIC).value(null),
                        () -> publisher.begin(Ping.TOPIC).set((IntField<Ping>) null, 1),
                        () -> publisher.begin(Ping.TOPIC).setBoxed(null, 1),
                        () -> publisher.begin(Ping.TOPIC).tryPost(1, null),
                        () -> publisher.begin(Ping.TOPIC).postAfter(null, 1),
                        () -> publisher.begin(Ping.TOPIC).postEvery(null, 1));
            }
        }

        assertThat(bus.stats().posted()).isZero();
    }

    @OnInboxAndWorker
    void nullIsRefusedByScopes(Kind kind) {
        try (Scope scope = kind.open(bus, "other").scope()) {
            assertNullsRefused(
                    () -> scope.subscribe(null, m -> {}),
                    () -> scope.subscribe(null, 7, m -> {}),
                    () -> scope.subscribe(Ping.TOPIC, null),
                    () -> scope.subscribe(Ping.TOPIC, 7, null),
                    () -> scope.subscribeAll(null),
                    () -> scope.subscribeAll(7, null),
                    () -> scope.afterDrain(null),
                    () -> scope.own(null));
        }
    }

    @Test
    void nullIsRefusedByMessages() {
        inbox.subscribe(
                Ping.TOPIC,
                m -> assertNullsRefused(
                        () -> m.is(null),
                        () -> m.as(null),
                        () -> m.getBoxed(null),
                        () -> m.get((IntField<Ping>) null)));
    }

    @Test
    void nullUnitIsRefusedEvenWithNothingToWaitFor() {
        try (Worker worker = bus.startWorker("audio")) {
            assertNullsRefused(() -> inbox.drainFor(1, null), () -> worker.flush(1, null));
        }
    }

    @Test
    void negativeTimeoutIsOneThatHasRunOut() throws Exception {
        pings(2);
        assertThat(inbox.drainFor(Long.MIN_VALUE, SECONDS)).isOne();

        while (draft(0).tryPost(-1, SECONDS)) {
            assertThat(bus.stats().ringSize()).isEqualTo(64);
        }
        try (Worker worker = bus.startWorker("audio")) {
            assertThat(worker.flush(-1, SECONDS)).isTrue();
        }
    }

    @Test
    void negativeLimitIsRefused() {
        assertBadArgument(() -> inbox.drain(-3), "limit", "-3");
    }

    @OnInboxAndWorker
    void nameOfAnOpenInboxIsRefused(Kind kind) {
        assertBadArgument(() -> kind.open(bus, "game"), "game", "already");
    }

    @OnInboxAndWorker
    void blankOrOverlongInboxNameIsRefused(Kind kind) {
        kind.open(bus, "x".repeat(256)).scope().close();

        assertBadArgument(() -> kind.open(bus, " "), "blank");
        assertBadArgument(() -> kind.open(bus, "x".repeat(257)), "257", "256");
    }

    @Test
    void busHoldsAtMost1024InboxesAndWorkers() {
        List<Inbox> others =
                upTo(1_023).stream().map(n -> bus.openInbox("inbox " + n)).toList();

        assertMisuse(() -> bus.openInbox("one more"), "1024", "close");
        assertMisuse(() -> bus.startWorker("one more"), "1024", "close");

        others.forEach(Inbox::close);
        bus.openInbox("one more").close();
    }
}
