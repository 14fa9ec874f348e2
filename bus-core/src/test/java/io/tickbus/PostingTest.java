package io.tickbus;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Refusals.assertNullRefused;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PostingTest extends BusFixture {
    /** The calls that end a draft. */
    enum Ending {
        POST,
        TRY_POST,
        TIMED_TRY_POST,
        POST_AFTER,
        POST_EVERY;

        /** Whether the message was accepted. */
        boolean end(Draft<?> draft, Timeline timeline) throws InterruptedException {
            return switch (this) {
                case POST -> {
                    draft.post();
                    yield true;
                }
                case TRY_POST -> draft.tryPost();
                case TIMED_TRY_POST -> draft.tryPost(0, SECONDS);
                case POST_AFTER -> draft.postAfter(timeline, 1) != 0;
                case POST_EVERY -> draft.postEvery(timeline, 1) != 0;
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void draftIsSpentByTheCallThatEndsIt(Ending ending) throws Exception {
        Inbox inbox = openListening("game");
        Timeline timeline = bus.newTimeline();
        Batch batch = bus.newBatch(4);

        for (Publisher publisher : List.of(bus, batch)) {
            Draft<Ping> draft = publisher.begin(Ping.TOPIC).set(Ping.N, 1);
            assertThat(ending.end(draft, timeline)).isTrue();
            assertSpent(draft, timeline);
        }
        batch.flush();
        timeline.advance(1);
        inbox.drain();

        assertThat(heard).containsExactly(1, 1);
    }

    @ParameterizedTest
    @EnumSource
    void draftIsSpentAlsoByAnEndingThatThrows(Ending ending) {
        Timeline timeline = bus.newTimeline();
        Draft<Chat> valueless = bus.begin(Chat.TOPIC);

        assertMisuse(() -> ending.end(valueless, timeline), "value");

        assertMisuse(() -> valueless.value(new Chat("late")), "begin");
    }

    @Test
    void draftIsSpentAlsoByAnEndingThatIsRefused() {
        useFixedRing(1);
        openListening("game");
        Timeline timeline = bus.newTimeline();
        ping(0);
        List<Consumer<Draft<Ping>>> endings = List.of(
                draft -> assertThat(draft.tryPost()).isFalse(),
                draft -> assertThatThrownBy(draft::post).isInstanceOf(BusFullException.class),
                draft -> assertNullRefused(() -> draft.tryPost(1, null)),
                draft -> assertNullRefused(() -> draft.postAfter(null, 1)),
                draft -> assertBadArgument(() -> draft.postAfter(timeline, -1)),
                draft -> assertBadArgument(() -> draft.postEvery(timeline, 0)),
                draft -> {
                    bus.close();
                    assertThatThrownBy(draft::post).isInstanceOf(BusClosedException.class);
                });

        for (Consumer<Draft<Ping>> ending : endings) {
            Draft<Ping> draft = draft(1);
            ending.accept(draft);
            assertSpent(draft, timeline);
        }
    }

    private static void assertSpent(Draft<Ping> draft, Timeline timeline) {
        assertMisuse(() -> draft.to(1), "begin");
        assertMisuse(() -> draft.set(Ping.N, 2), "begin");
        assertMisuse(() -> draft.set(Ping.CARGO, ""), "begin");
        assertMisuse(() -> draft.setBoxed(Ping.N, 2), "begin");
        for (Ending ending : Ending.values()) {
            assertMisuse(() -> ending.end(draft, timeline), "begin");
        }
    }

    @Test
    void draftsNest() {
        Inbox inbox = openListening("game");

        nest(40);
        nest(40);
        inbox.drain();

        assertThat(heard)
                .isEqualTo(Stream.concat(upTo(41).stream(), upTo(41).stream()).toList());
    }

    private void nest(int depth) {
        Draft<Ping> outer = draft(depth);
        if (depth > 0) {
            bus.post(Pong.TOPIC);
            bus.post(Chat.TOPIC, new Chat("inner"));
            nest(depth - 1);
        }
        outer.post();
    }

    @Test
    void openDraftsMayEndInAnyOrder() {
        Inbox inbox = openListening("game");
        Draft<Ping> first = draft(0);
        Draft<Ping> second = draft(2);

        first.post();
        Draft<Ping> third = draft(3);
        ping(1);
        second.post();
        third.post();
        inbox.drain();

        assertThat(heard).isEqualTo(upTo(4));
    }

    @Test
    void openDraftDelaysNobodyAndEachThreadHasItsOwn() throws Exception {
        Inbox inbox = openListening("game");
        Draft<Ping> mine = draft(1);

        Background.run(() -> ping(0)).join();
        assertThat(inbox.drain()).isOne();
        mine.post();
        inbox.drain();

        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void draftThatIsNeverEndedPostsNothing() {
        Inbox inbox = openListening("game");
        assertThat(draft(9).to(9)).as("abandoned").isNotNull();

        bus.begin(Ping.TOPIC).post();

        assertThat(inbox.drain()).isOne();
        assertThat(heard).containsExactly(0);
    }

    @Test
    void postingWithNoInboxSucceedsWithoutGrowing() {
        use(builder().capacity(4));

        pings(100);

        assertThat(draft(0).tryPost()).isTrue();
        assertThat(bus.stats().ringSize()).isEqualTo(4);
        assertThat(bus.openInbox("late").drain()).isZero();
    }

    @OnInboxAndWorker
    void postingWithNoSubscriberSucceeds(Kind kind) {
        useFixedRing(4);
        Recipient game = open(kind);

        for (int frame = 0; frame < 5; frame++) {
            pings(4);
            game.catchUp();
        }

        assertThat(bus.stats().inboxes().get(0).taken()).isEqualTo(20);
    }

    @ParameterizedTest
    @EnumSource
    void draftBelongsToTheThreadThatBeganIt(Ending ending) {
        Inbox inbox = openListening("game");
        Draft<Ping> mine = draft(1);

        assertMisuse(
                Background.call(() -> ending.end(mine, bus.newTimeline()))::join,
                Thread.currentThread().getName(),
                "begin");

        mine.post();
        inbox.drain();
        assertThat(heard).containsExactly(1);
    }
}
