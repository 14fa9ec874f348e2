package io.tickbus.internal.kept;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.CapturedLog;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a kept message's handler changes takes effect where it would have with no pause. */
class LateHandlerTest extends BusFixture {
    private static final int ORC = 7;

    private void spawn(long id) {
        bus.begin(Pong.TOPIC).to(id).post();
    }

    /** Returns a paused scope in which each pong spawns an entity that notes its pings. */
    private Scope pausedWorld(Scope parent) {
        Scope world = parent.newScope("world");
        world.subscribe(Pong.TOPIC, m -> world.newScope().subscribe(Ping.TOPIC, m.target(), this::noteNumber));
        world.pause();
        return world;
    }

    private void noise(Recipient game, int messages) {
        for (int n = 0; n < messages; n++) {
            draft(-1).to(-1).post();
            if (n % 1000 == 999) {
                game.deliver();
            }
        }
        game.deliver();
    }

    @OnInboxAndWorker
    void entityThatAKeptMessageSpawnsGetsTheDamageThatFollowed(Kind kind) {
        Recipient game = open(kind);
        Scope world = pausedWorld(game.scope());
        draft(0).to(ORC).post();
        spawn(ORC);
        draft(1).to(ORC).post();
        game.deliver();
        draft(2).to(ORC).post();
        game.deliver();

        world.resume();
        draft(3).to(ORC).post();
        game.deliver();

        assertThat(heard).containsExactly(1, 2, 3);
    }

    @OnInboxAndWorker
    void thatHoldsForTheCapacityBehindEachKeptMessageAndNoiseNeverFillsTheScope(Kind kind) {
        useFixedRing(2048);
        Recipient game = open(kind);
        Scope world = pausedWorld(game.scope());
        for (int id = 0; id < 3; id++) {
            spawn(id);
            noise(game, 2047);
            draft(id).to(id).post();
            noise(game, 10_000);
        }

        world.resume();
        game.deliver();

        assertThat(heard).containsExactly(0, 1, 2);
    }

    @Test
    void longPauseRemembersWhatLiesNearestBehindEachKeptMessageAndSaysSo() {
        Recipient game = open(Kind.INBOX);
        Scope world = pausedWorld(game.scope());
        for (int id = 0; id < 400; id++) {
            spawn(id);
            noise(game, 100);
            draft(id).to(id).post();
            noise(game, 900);
        }

        try (CapturedLog log = new CapturedLog()) {
            world.resume();
            game.deliver();

            assertThat(log.records)
                    .singleElement()
                    .extracting(LogRecord::getMessage)
                    .asString()
                    .contains("game", "262144");
        }
        assertThat(heard).isEqualTo(upTo(400));
    }

    @Test
    void keptMessageCanCloseTheBusThoughAWorkerFollowsItsInbox() {
        Inbox game = bus.openInbox("game");
        Worker audio = bus.inbox("audio").after(game).start();
        audio.subscribe(Ping.TOPIC, this::noteNumber);
        Scope menu = game.newScope();
        menu.subscribe(Pong.TOPIC, m -> bus.close());
        menu.pause();
        bus.post(Pong.TOPIC);
        game.drain();
        ping(1);

        menu.resume();
        game.drain();
        bus.close();

        assertThat(heard).containsExactly(1);
    }

    @OnInboxAndWorker
    void scopeThatAKeptMessageEnablesGetsWhatFollowed(Kind kind) {
        Recipient game = open(kind);
        Scope world = game.scope().newScope();
        Scope boss = world.newScope();
        boss.subscribe(Ping.TOPIC, this::noteNumber);
        boss.setEnabled(false);
        world.subscribe(Pong.TOPIC, m -> boss.setEnabled(m.target() == 1));
        world.pause();
        for (int n = 0; n < 4; n++) {
            ping(n);
            spawn(1 - n % 2);
        }
        game.deliver();

        world.resume();
        game.deliver();

        assertThat(heard).containsExactly(1, 3);
    }

    @OnInboxAndWorker
    void retainedSubscriptionOfAKeptMessageGetsTheStateAsItWasAndEachChange(Kind kind) {
        Recipient game = open(kind);
        Scope world = game.scope().newScope();
        world.subscribe(Pong.TOPIC, m -> world.subscribeRetained(Ping.TOPIC, ORC, this::noteNumber));
        draft(1).to(ORC).retain().post();
        game.deliver();
        world.pause();
        spawn(ORC);
        draft(2).to(ORC).retain().post();
        noise(game, 3000);
        draft(3).to(ORC).retain().post();
        game.deliver();

        world.resume();
        game.deliver();

        assertThat(heard).containsExactly(1, 2, 3);
    }

    @Test
    void afterTooManyChangesToRememberItGetsTheStateAsItIs() {
        Recipient game = open(Kind.INBOX);
        Scope world = game.scope().newScope();
        world.subscribe(Pong.TOPIC, m -> world.subscribeRetained(Ping.TOPIC, ORC, this::noteNumber));
        world.pause();
        spawn(ORC);
        for (int n = 0; n <= 5000; n++) {
            draft(n).to(ORC).retain().post();
            game.deliver();
        }

        world.resume();
        draft(5001).to(ORC).retain().post();
        game.deliver();

        assertThat(heard).containsExactly(5000, 5001);
    }

    @Test
    void entityThatARetainedValueSpawnsInAPausedScopeGetsWhatFollowed() {
        Inbox game = bus.openInbox("game");
        bus.begin(Pong.TOPIC).to(ORC).retain().post();
        game.drain();
        Scope world = game.newScope();
        world.pause();
        world.subscribeRetained(Pong.TOPIC, m -> world.subscribe(Ping.TOPIC, m.target(), this::noteNumber));
        draft(1).to(ORC).post();
        game.drain();

        world.resume();
        game.drain();

        assertThat(heard).containsExactly(1);
    }

    @Test
    void nextOfAKeptRequestGetsTheReplyThatFollowed() {
        Inbox game = bus.openInbox("game");
        Scope world = game.newScope();
        world.subscribe(Pong.TOPIC, m -> heard.add(world.next(Ping.TOPIC).thenApply(reply -> reply.get(Ping.N))));
        world.pause();
        spawn(ORC);
        pings(2);
        game.drain();

        world.resume();
        game.drain();

        assertThat(((CompletableFuture<?>) heard.get(0)).getNow(null)).isEqualTo(0);
    }

    @Test
    void scopeThatWasNotPausedGetsNothingOldFromALateHandler() {
        Inbox game = bus.openInbox("game");
        Scope world = game.newScope();
        world.subscribe(Pong.TOPIC, m -> game.subscribe(Ping.TOPIC, this::noteNumber));
        world.pause();
        spawn(ORC);
        ping(1);
        game.drain();

        world.resume();
        ping(2);
        game.drain();

        assertThat(heard).containsExactly(2);
    }

    @Test
    void fromNowScopeOfALateHandlerHearsOnlyWhatIsPostedAfterThatCall() {
        Inbox game = bus.openInbox("game");
        Scope world = game.newScope();
        world.subscribe(Pong.TOPIC, m -> world.newScopeFromNow().subscribe(Ping.TOPIC, this::noteNumber));
        world.pause();
        spawn(ORC);
        ping(1);
        game.drain();

        world.resume();
        game.drain();
        ping(2);
        game.drain();

        assertThat(heard).containsExactly(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void lateConsumerStopsThoseAfterItAndNotThoseBefore(boolean highFirst) {
        Inbox game = bus.openInbox("game");
        Scope high = game.newScope(10);
        Scope low = game.newScope(0);
        for (Scope scope : List.of(high, low)) {
            scope.subscribe(Ping.TOPIC, m -> {
                heard.add(scope == high ? "high" : "low");
                m.consume();
            });
            scope.pause();
        }
        ping(0);
        game.drain();

        for (Scope scope : highFirst ? List.of(high, low) : List.of(low, high)) {
            scope.resume();
            game.drain();
        }

        assertThat(heard).isEqualTo(highFirst ? List.of("high") : List.of("low", "high"));
    }

    @Test
    void consumerThatWasNotPausedStopsAPausedScopeBelowIt() {
        Inbox game = bus.openInbox("game");
        game.newScope(5).subscribe(Ping.TOPIC, Message::consume);
        Scope world = pausedWorld(game);
        world.newScope(10).subscribe(Ping.TOPIC, note("above"));
        spawn(ORC);
        draft(1).to(ORC).post();
        game.drain();

        world.resume();
        game.drain();

        assertThat(heard).containsExactly("above");
    }
}
