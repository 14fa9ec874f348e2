package io.tickbus.internal.source.only;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertNullRefused;
import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static io.tickbus.harness.Waits.assertCollected;
import static io.tickbus.harness.Waits.await;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Batch;
import io.tickbus.BusFullException;
import io.tickbus.BusStats;
import io.tickbus.Draft;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Everything;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Way;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OnlyTest extends BusFixture {
    private Inbox openMenu() {
        Inbox menu = bus.inbox("menu").only(Ping.TOPIC).open();
        menu.subscribe(Ping.TOPIC, this::noteNumber);
        return menu;
    }

    @OnInboxAndWorker
    void takesItsTopicsInTheBussOrderAndNoOthers(Kind kind) {
        Recipient narrow = kind.open(bus, bus.inbox("narrow").only(Ping.TOPIC).only(Chat.TOPIC, Ping.TOPIC));
        narrow.scope().subscribeAll(m -> heard.add(m.topic()));
        ping(0);
        bus.post(Pong.TOPIC);
        bus.post(Chat.TOPIC, new Chat("hello"));
        ping(1);

        narrow.deliver();

        assertThat(heard).containsExactly(Ping.TOPIC, Chat.TOPIC, Ping.TOPIC);
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void everyWayOfPostingWakesAWorkerWithTheWholeMessage(Way way) throws Exception {
        Worker saver = bus.inbox("saver").only(Everything.TOPIC).start();
        saver.subscribe(Everything.TOPIC, 7, m -> heard.add(Everything.read(m)));

        way.post(
                bus,
                publisher -> Everything.fill(publisher.begin(Everything.TOPIC)).to(7));

        await("it arrives", () -> !heard.isEmpty());
        assertThat(heard).containsExactly(Everything.FILLED);
    }

    @Test
    void onlyItsTopicsCountInItsBacklog() {
        bus.post(Ping.TOPIC);
        Inbox menu = openMenu();
        Inbox game = bus.openInbox("game");
        pings(3);
        bus.post(Pong.TOPIC);

        assertThat(menu.backlog()).isEqualTo(3);
        assertThat(game.backlog()).isEqualTo(4);
        assertThat(bus.stats().inboxes()).map(BusStats.InboxStats::backlog).containsExactly(3L, 4L);
        assertThat(menu.drain(2)).isEqualTo(2);
        assertThat(menu.backlog()).isEqualTo(1);
        assertThat(menu.drain()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void menuThatIsNeverDrainedNeitherGrowsTheRingNorFailsOtherPosts(Way way) throws Exception {
        use(builder(8).maxCapacity(16));
        Inbox menu = openMenu();
        int accepted = pingUntilFull();

        for (int n = 0; n < 1000; n++) {
            way.post(bus, publisher -> publisher.begin(Pong.TOPIC));
        }

        assertThat(bus.stats().ringSize()).isEqualTo(8);
        menu.drain();
        assertThat(heard).isEqualTo(upTo(accepted));
    }

    @Test
    void postOfItsOwnTopicIsRefusedAtMaxCapacityAndTryPostAtCapacity() throws Exception {
        use(builder(8).maxCapacity(4096));
        Inbox menu = openMenu();
        pings(7);
        assertThat(draft(7).tryPost()).isTrue();
        assertThat(draft(8).tryPost()).isFalse();
        assertThat(draft(8).tryPost(1, MILLISECONDS)).isFalse();
        Ping.post(bus, 8, 4096);

        assertThatThrownBy(() -> ping(-1)).isInstanceOf(BusFullException.class).hasMessageContainingAll("menu", "4096");

        assertThat(bus.stats().refused()).isEqualTo(3);
        menu.drain(1);
        ping(4096);
        menu.drain();
        assertThat(heard).isEqualTo(upTo(4097));
    }

    @Test
    @Tag(OwnJvm.TAG)
    void twoThatAreNeverDrainedReachTheirLimitInASmallHeap() throws Exception {
        assertThat(OwnJvm.run(ForgottenMenus.class, "-Xmx128m")).contains("[262144, 262144]");
    }

    @Test
    void batchAndTimerThatAreRefusedLoseNothing() {
        useFixedRing(4);
        Inbox menu = openMenu();
        Timeline time = bus.newTimeline();
        Batch batch = bus.newBatch(4);
        pings(3);
        Ping.post(batch, 4, 6);
        batch.post(Pong.TOPIC);
        draft(3).postAfter(time, 1);
        draft(6).postAfter(time, 1);

        assertThat(batch.tryFlush()).isFalse();
        assertThatThrownBy(batch::flush).isInstanceOf(BusFullException.class);
        assertThatThrownBy(() -> time.advance(1)).isInstanceOf(BusFullException.class);
        menu.drain();
        batch.flush();
        time.advance(0, menu);

        assertThat(heard).isEqualTo(upTo(7));
    }

    @Test
    void posterWhoWaitsForItsRoomHoldsUpNoOtherTopicAndGoesOnWhenItDrainsOrCloses() throws Exception {
        useFixedRing(2);
        Inbox menu = openMenu();
        pings(2);
        Background<Boolean> loader =
                Background.call(() -> draft(2).tryPost(1, HOURS)).blocked();

        assertThat(Pong.draft(bus, 0).tryPost(PATIENCE_SECONDS, SECONDS)).isTrue();
        menu.drain(1);
        assertThat(loader.join()).isTrue();
        Background<Boolean> another =
                Background.call(() -> draft(3).tryPost(1, HOURS)).blocked();
        menu.close();

        assertThat(another.join()).isTrue();
    }

    @Test
    void posterWhoWaitedForTheRingAndThenForItHoldsUpNoOtherTopic() throws Exception {
        useFixedRing(2);
        Inbox game = bus.openInbox("game");
        Inbox menu = openMenu();
        ping(0);
        bus.post(Pong.TOPIC);
        Background<Boolean> first =
                Background.call(() -> draft(1).tryPost(1, HOURS)).blocked();
        Background<Boolean> second =
                Background.call(() -> draft(2).tryPost(1, HOURS)).blocked();
        Background<Boolean> other =
                Background.call(() -> Pong.draft(bus, 0).tryPost(1, HOURS)).blocked();

        game.close();

        assertThat(other.join()).isTrue();
        menu.close();
        assertThat(first.join() && second.join()).isTrue();
    }

    @Test
    void workerThatClosedWithoutItsMessagesDoesNotClaimToBeFlushed() throws Exception {
        Gate gate = newGate();
        Worker saver = bus.inbox("saver").only(Ping.TOPIC).start();
        saver.subscribe(Ping.TOPIC, m -> {
            gate.pass();
            saver.close();
        });
        ping(0);
        gate.awaitArrival();
        ping(1);

        gate.open();
        await("it has closed", () -> bus.stats().inboxes().isEmpty());

        assertThat(saver.flush(PATIENCE_SECONDS, SECONDS)).isFalse();
    }

    @OnInboxAndWorker
    void subscribingToAnotherTopicThrows(Kind kind) {
        Scope child =
                kind.open(bus, bus.inbox("saver").only(Pong.TOPIC)).scope().newScope();
        List<Runnable> ways = List.of(
                () -> child.subscribe(Ping.TOPIC, m -> {}),
                () -> child.subscribe(Ping.TOPIC, 7, m -> {}),
                () -> child.subscribeRetained(Ping.TOPIC, m -> {}),
                () -> child.subscribeRetained(Ping.TOPIC, 7, m -> {}),
                () -> heard.add(child.next(Ping.TOPIC)),
                () -> heard.add(child.next(Ping.TOPIC, 7)));

        ways.forEach(way -> assertBadArgument(way::run, "saver", Ping.TOPIC.name(), "only"));

        assertThat(bus.hasSubscribers(Ping.TOPIC)).isFalse();
    }

    @Test
    void badSettingsAreRefused() {
        assertBadArgument(() -> bus.inbox("menu").only(), "at least one");
        assertNullRefused(() -> bus.inbox("menu").only(Ping.TOPIC, null));
        openUndrained("menu");
        assertThatThrownBy(this::openMenu).hasMessageContaining("menu");

        assertThat(bus.stats().inboxes()).hasSize(1);
    }

    @Test
    void closingTheBusLetsItFinishItsBacklog() {
        Inbox menu = bus.inbox("menu").only(Ping.TOPIC).open();
        List<Integer> shown = Ping.heardBy(menu);
        List<Integer> saved = Ping.heardBy(bus.inbox("saver").only(Ping.TOPIC).start());
        pings(500);

        bus.close();
        menu.drain();

        assertThat(saved).isEqualTo(upTo(500)).isEqualTo(shown);
    }

    @Test
    void objectsAreLetGoOfOnceTakenAndOtherTopicsAtOnce() {
        Inbox menu = openMenu();
        WeakReference<Object> taken = postObject(cargo -> draft(0).set(Ping.CARGO, cargo));
        menu.drain();
        ping(1);
        WeakReference<Object> unwanted =
                postObject(cargo -> bus.begin(Chat.TOPIC).value(cargo));

        assertCollected(Map.of("taken", taken, "unwanted", unwanted));
    }

    private static WeakReference<Object> postObject(Function<Chat, Draft<?>> begin) {
        Chat cargo = new Chat("cargo");
        begin.apply(cargo).post();
        return new WeakReference<>(cargo);
    }
}
