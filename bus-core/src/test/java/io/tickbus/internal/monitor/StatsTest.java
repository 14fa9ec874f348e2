package io.tickbus.internal.monitor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Batch;
import io.tickbus.BusFullException;
import io.tickbus.BusStats;
import io.tickbus.BusStats.InboxStats;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class StatsTest extends BusFixture {
    private InboxStats onlyInbox() {
        assertThat(bus.stats().inboxes()).hasSize(1);
        return bus.stats().inboxes().get(0);
    }

    @Test
    void newBusHasCountedNothing() {
        BusStats stats = bus.stats();

        assertThat(stats.posted()).isZero();
        assertThat(stats.refused()).isZero();
        assertThat(stats.growths()).isZero();
        assertThat(stats.ringSize()).isEqualTo(64);
        assertThat(stats.inboxes()).isEmpty();
    }

    @Test
    void postedCountsEachMessageOnceHoweverItGotOnTheBus() throws Exception {
        use(builder().capacity(2));
        openUndrained("game");
        Timeline timeline = bus.newTimeline();
        Batch batch = bus.newBatch(2);
        batch.post(Ping.TOPIC);
        batch.post(Ping.TOPIC);
        draft(0).postEvery(timeline, 1);
        assertThat(bus.stats().posted()).isZero();

        ping(0);
        batch.flush();
        timeline.advance(12);

        BusStats stats = Background.call(bus::stats).join();
        assertThat(stats.posted()).isEqualTo(15);
        assertThat(stats.inboxes().get(0).backlog()).isEqualTo(15);
        assertThat(stats.ringSize()).isEqualTo(2 << stats.growths()).isGreaterThan(2);
    }

    @Test
    void refusedCountsEachPostThatFoundNoRoomOnce() throws Exception {
        useFixedRing(2);
        openUndrained("game");
        pings(2);

        assertThat(draft(0).tryPost()).isFalse();
        assertThat(draft(0).tryPost(3, MILLISECONDS)).isFalse();
        assertThatThrownBy(() -> ping(0)).isInstanceOf(BusFullException.class);

        assertThat(bus.stats().refused()).isEqualTo(3);
        assertThat(bus.stats().posted()).isEqualTo(2);
    }

    @Test
    void inboxShowsItsBacklogItsPeakAndWhatItTook() {
        bus.openInbox("earlier").close();
        pings(3);
        Inbox inbox = bus.openInbox("game");
        pings(10);
        assertFigures(10, 10, 0);

        inbox.drain(4);
        assertFigures(6, 10, 4);
        inbox.drain();
        pings(2);
        assertFigures(2, 10, 10);
    }

    private void assertFigures(long backlog, long peakBacklog, long taken) {
        assertThat(onlyInbox())
                .extracting(InboxStats::name, InboxStats::backlog, InboxStats::peakBacklog, InboxStats::taken)
                .containsExactly("game", backlog, peakBacklog, taken);
    }

    @Test
    void peakIsRememberedThoughNobodyLookedAtTheTime() {
        Inbox inbox = bus.openInbox("game");
        pings(10);
        inbox.drain();
        ping(0);
        inbox.drain();

        assertFigures(0, 10, 11);
    }

    @Test
    void peakIncludesABurstOfFollowUps() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Pong.TOPIC, m -> pings(20));
        bus.post(Pong.TOPIC);

        inbox.drain();

        assertThat(onlyInbox().peakBacklog()).isBetween(20L, 21L);
    }

    @OnInboxAndWorker
    void errorsCountEachFailedCall(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, throwing(new IOException()));
        game.scope().subscribe(Ping.TOPIC, throwing(new IOException()));

        pings(2);
        bus.post(Pong.TOPIC);
        game.catchUp();

        assertThat(onlyInbox().errors()).isEqualTo(4);
        assertThat(onlyInbox().taken()).isEqualTo(3);
        assertThat(takeFailures()).hasSize(4);
    }

    @Test
    void statsAreASnapshotOfTheOpenInboxesAndWorkers() {
        Inbox inbox = bus.openInbox("game");
        bus.startWorker("audio");
        BusStats before = bus.stats();

        ping(0);
        inbox.close();

        assertThat(before.posted()).isZero();
        assertThat(before.inboxes())
                .isUnmodifiable()
                .extracting(InboxStats::name)
                .containsExactly("game", "audio");
        assertThat(onlyInbox().name()).isEqualTo("audio");
    }

    @Test
    void toStringIsATableWithARowForEachInbox() {
        Inbox game = bus.openInbox("game");
        openUndrained("a-much-longer-name");
        game.subscribe(Pong.TOPIC, throwing(new IOException()));
        bus.post(Pong.TOPIC);
        pings(40);
        game.drain(12);

        String table = bus.stats().toString();

        assertThat(table)
                .containsIgnoringCase("posted")
                .containsIgnoringCase("refused")
                .contains("41", "64");
        assertThat(table)
                .containsPattern("(?i)inbox +backlog +peak.* +taken +errors")
                .containsPattern("game +29 +41 +12 +1\\b")
                .containsPattern("a-much-longer-name +41 +41 +0 +0");
        assertThat(table.lines()
                        .filter(line -> line.matches("(?i)(inbox|game|a-much).*"))
                        .map(String::length)
                        .distinct())
                .as("the columns line up")
                .hasSize(1);
        assertThat(takeFailures()).hasSize(1);
    }
}
