package io.tickbus;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Everything;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchTest extends BusFixture {
    private static Draft<Ping> draft(Batch batch, int n) {
        return batch.begin(Ping.TOPIC).set(Ping.N, n);
    }

    private static void buffer(Batch batch, int... numbers) {
        for (int n : numbers) {
            draft(batch, n).post();
        }
    }

    @Test
    void batchBuffersUntilItIsFlushed() {
        Inbox inbox = openListening("game");
        inbox.subscribe(Pong.TOPIC, note("pong"));
        inbox.subscribe(Chat.TOPIC, m -> heard.add(m.value()));
        inbox.subscribe(Everything.TOPIC, 7, m -> heard.add(Everything.read(m)));
        Batch batch = bus.newBatch(4);

        buffer(batch, 1);
        batch.post(Pong.TOPIC);
        batch.post(Chat.TOPIC, new Chat("gg"));
        Everything.fill(batch.begin(Everything.TOPIC)).to(7).post();
        assertThat(inbox.drain()).isZero();
        batch.flush();
        batch.flush();
        assertThat(batch.tryFlush()).isTrue();

        assertThat(inbox.drain()).isEqualTo(4);
        assertThat(heard).containsExactly(1, "pong", new Chat("gg"), Everything.FILLED);
    }

    @Test
    void postThatFindsTheBatchFullFlushesItAndIsBuffered() {
        Inbox inbox = openListening("game");
        Batch batch = bus.newBatch(2);

        buffer(batch, 0, 1, 2);
        assertThat(inbox.drain()).isEqualTo(2);
        assertThat(batch.tryFlush()).isTrue();
        inbox.drain();

        assertThat(heard).isEqualTo(upTo(3));
    }

    @Test
    void flushedMessagesLieSideBySideWhateverOtherThreadsPost() throws Exception {
        use(builder().capacity(8));
        Inbox inbox = openListening("game");
        List<Background<Boolean>> posters = upTo(3).stream()
                .map(poster -> Background.run(() -> {
                    try (Batch batch = bus.newBatch(5)) {
                        upTo(2_000).forEach(n -> buffer(batch, poster * 2_000 + n));
                    }
                }))
                .toList();
        for (Background<Boolean> poster : posters) {
            poster.join();
        }

        assertThat(inbox.drain()).isEqualTo(6_000);
        for (int start = 0; start < 6_000; start += 5) {
            int first = (Integer) heard.get(start);
            assertThat(heard.subList(start, start + 5))
                    .isEqualTo(List.of(first, first + 1, first + 2, first + 3, first + 4));
        }
    }

    @Test
    void reusedPlaceInABatchKeepsNothingOfItsLastMessage() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Everything.TOPIC, m -> heard.addAll(List.of(m.hasTarget(), Everything.read(m))));

        try (Batch batch = bus.newBatch(1)) {
            Everything.fill(batch.begin(Everything.TOPIC)).to(7).post();
            batch.post(Everything.TOPIC);
        }
        inbox.drain();

        assertThat(heard).containsExactly(true, Everything.FILLED, false, Everything.unset());
    }

    @Test
    void draftsOfABatchNestAndSurviveAFlush() {
        Inbox inbox = openListening("game");

        try (Batch batch = bus.newBatch(2)) {
            Draft<Ping> outer = draft(batch, 4);
            assertThat(draft(batch, -1)).as("abandoned").isNotNull();
            buffer(batch, 0, 1, 2);
            batch.flush();
            ping(3);
            outer.post();
        }
        inbox.drain();

        assertThat(heard).isEqualTo(upTo(5));
    }

    @Test
    void flushThatFailsKeepsTheMessagesAlsoInClose() {
        useFixedRing(4);
        Inbox inbox = openListening("game");
        Batch batch = bus.newBatch(3);
        pings(2);
        buffer(batch, 2, 3, 4);

        assertThat(batch.tryFlush()).isFalse();
        assertThatThrownBy(batch::flush).isInstanceOf(BusFullException.class);
        assertThatThrownBy(() -> buffer(batch, -1)).isInstanceOf(BusFullException.class);
        assertThatThrownBy(batch::close).isInstanceOf(BusFullException.class);
        assertThat(inbox.drain()).as("no part of the batch got in").isEqualTo(2);
        batch.close();
        inbox.drain();

        assertThat(heard).isEqualTo(upTo(5));
    }

    @Test
    void flushGrowsTheRingButTryFlushStopsAtCapacity() {
        use(builder().capacity(4));
        Inbox inbox = openListening("game");
        Batch batch = bus.newBatch(4);
        pings(2);
        buffer(batch, 2, 3);
        assertThat(batch.tryFlush()).as("an exact fit").isTrue();
        assertThat(batch.tryFlush()).as("nothing to flush").isTrue();
        buffer(batch, 4, 5, 6, 7);

        assertThat(batch.tryFlush()).isFalse();
        batch.flush();
        inbox.drain();

        assertThat(heard).isEqualTo(upTo(8));
    }

    @Test
    void tryPostFailsOnlyWhenTheBatchIsFullAndCannotFlush() throws Exception {
        use(builder().capacity(2));
        Inbox inbox = openListening("game");
        Batch batch = bus.newBatch(2);
        pings(2);

        assertThat(draft(batch, 2).tryPost()).isTrue();
        assertThat(draft(batch, 3).tryPost(1, HOURS)).isTrue();
        assertThat(draft(batch, -1).tryPost()).isFalse();
        assertThat(draft(batch, -1).tryPost(1, MILLISECONDS)).isFalse();
        inbox.drain();
        assertThat(draft(batch, 4).tryPost()).isTrue();
        batch.close();
        inbox.drain();

        assertThat(heard).isEqualTo(upTo(5));
    }

    @Test
    void timedTryPostWaitsForRoomForTheWholeBatch() throws Exception {
        useFixedRing(4);
        Inbox inbox = openListening("game");
        pings(4);
        Background<Boolean> loader = Background.call(() -> {
                    Batch batch = bus.newBatch(2);
                    buffer(batch, 4, 5);
                    return draft(batch, 6).tryPost(1, HOURS);
                })
                .blocked();

        inbox.drain(2);
        assertThat(loader.join()).isTrue();
        inbox.drain();

        assertThat(heard).as("6 is in the batch").isEqualTo(upTo(6));
    }

    @Test
    void timersBypassTheBatch() {
        Inbox inbox = openListening("game");
        Timeline timeline = bus.newTimeline();
        Batch batch = bus.newBatch(4);

        buffer(batch, -1);
        draft(batch, 0).postAfter(timeline, 1);
        draft(batch, 1).postEvery(timeline, 1);
        timeline.advance(1);
        inbox.drain();

        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void closedBatchHasFlushedAndTakesNoMore() {
        Inbox inbox = openListening("game");
        Batch batch = bus.newBatch(4);
        buffer(batch, 0);
        Draft<Ping> begunEarlier = draft(batch, -1);

        batch.close();
        batch.close();

        assertMisuse(begunEarlier::post, "closed");
        assertMisuse(() -> buffer(batch, -1), "closed");
        assertMisuse(() -> draft(batch, -1).tryPost(), "closed");
        assertMisuse(() -> batch.post(Ping.TOPIC), "closed");
        assertThat(inbox.drain()).isOne();
        assertThat(heard).containsExactly(0);
    }

    @Test
    void flushOnAClosedBusThrowsUnlessThereIsNothingToFlush() {
        Batch loaded = bus.newBatch(2);
        Batch empty = bus.newBatch(2);
        buffer(loaded, 0);

        bus.close();

        empty.close();
        assertThatThrownBy(loaded::flush).isInstanceOf(BusClosedException.class);
        assertThatThrownBy(loaded::tryFlush).isInstanceOf(BusClosedException.class);
        assertThatThrownBy(loaded::close).isInstanceOf(BusClosedException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -1, 65, Integer.MAX_VALUE})
    void sizeLiesBetweenOneAndTheCapacity(int size) {
        assertBadArgument(() -> bus.newBatch(size), String.valueOf(size), "64");
    }

    @Test
    void closedBatchBeginsNoDraft() {
        Batch closed = bus.newBatch(2);
        closed.close();

        assertThatThrownBy(() -> closed.begin(Ping.TOPIC)).isInstanceOf(IllegalStateException.class);
    }
}
