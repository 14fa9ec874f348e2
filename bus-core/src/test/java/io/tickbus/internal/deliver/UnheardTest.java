package io.tickbus.internal.deliver;

import static io.tickbus.harness.Refusals.assertMisuse;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.AnyHandler;
import io.tickbus.BusNode;
import io.tickbus.Handler;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The tools that say why nothing happened. */
class UnheardTest extends BusFixture {
    private static final class Armour implements Handler<Ping> {
        @Override
        public void onMessage(Message<Ping> message) {}
    }

    private static final class Footsteps implements Handler<Ping> {
        @Override
        public void onMessage(Message<Ping> message) {}
    }

    @OnInboxAndWorker
    void getsWhatNoSubscriptionToTheTopicOrTheTargetHeard(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribeUnheard(m -> noteNumber(m.as(Ping.TOPIC)));
        game.scope().subscribe(Ping.TOPIC, 7, m -> {});
        game.scope().subscribeAll(8, m -> {});
        game.scope().subscribeAll(m -> {});
        game.scope().subscribe(Pong.TOPIC, m -> {});
        bus.openInbox("elsewhere").subscribe(Ping.TOPIC, m -> {});

        ping(0);
        IntStream.of(7, 8, 9).forEach(target -> draft(target).to(target).post());
        bus.post(Pong.TOPIC);
        bus.forget(Ping.TOPIC);
        game.deliver();

        assertThat(heard).containsExactly(0, 9);
    }

    @Test
    void handlerThatThrewOrClosedItselfHasHeardAndADisabledOneHasNot() {
        Inbox game = bus.openInbox("game");
        game.subscribeUnheard(m -> heard.add(m.target()));
        game.subscribe(Ping.TOPIC, 1, throwing(new IOException("broken")));
        Scope once = game.newScope();
        once.subscribe(Ping.TOPIC, 2, m -> once.close());
        Scope off = game.newScope();
        off.subscribe(Ping.TOPIC, 3, m -> {});
        off.setEnabled(false);

        IntStream.of(1, 2, 3, 2).forEach(target -> draft(0).to(target).post());
        game.drain();

        assertThat(heard).containsExactly(3L, 2L);
        assertThat(takeFailures()).hasSize(1);
    }

    @Test
    void busyTopicThatLosesItsLastHandlerIsUnheardFromThenOn() {
        Inbox game = bus.openInbox("game");
        game.subscribeUnheard(m -> noteNumber(m.as(Ping.TOPIC)));
        game.subscribeAll(m -> {});
        Scope level = game.newScope();
        level.subscribe(Ping.TOPIC, m -> {
            if (m.get(Ping.N) == 2 * Ping.HOT) {
                level.close();
            }
        });

        pings(2 * Ping.HOT + 2);
        game.drain();

        assertThat(heard).containsExactly(2 * Ping.HOT + 1);
    }

    @OnInboxAndWorker
    void hasSubscribersCountsOpenSubscriptionsToTheTopicInAnyState(Kind kind) {
        Scope root = open(kind).scope();
        root.subscribeAll(m -> {});
        root.subscribeAll(7, m -> {});
        root.subscribeUnheard(m -> {});
        root.subscribe(Pong.TOPIC, m -> {});
        assertThat(bus.hasSubscribers(Ping.TOPIC)).isFalse();

        Scope level = root.newScope();
        level.subscribe(Ping.TOPIC, 7, m -> {});
        level.pause();
        level.setEnabled(false);
        assertThat(bus.hasSubscribers(Ping.TOPIC)).isTrue();
        level.close();
        assertThat(bus.hasSubscribers(Ping.TOPIC)).isFalse();
        root.close();
        assertThat(bus.hasSubscribers(Pong.TOPIC)).isFalse();
    }

    @Test
    void explainListsSubscriptionsInCallingOrderWithAllThatDecidesACall() {
        Inbox game = bus.openInbox("game");
        Scope world = game.newScope("world");
        world.newScope().subscribeRetained(Ping.TOPIC, new Footsteps());
        game.newScope(5).newScope("knight").subscribe(Ping.TOPIC, 4711, new Armour());
        game.newScope("bystander").subscribe(Pong.TOPIC, m -> {});
        world.pause();
        bus.startWorker("audio").subscribe(Ping.TOPIC, new Footsteps());

        String text = bus.explain(Ping.TOPIC);

        assertThat(text)
                .containsSubsequence(Ping.TOPIC.name(), "game", "Armour", "Footsteps", "audio", "Footsteps")
                .doesNotContain("bystander");
        assertThat(text.lines())
                .anySatisfy(line -> assertThat(line).contains("Armour", "knight", "4711"))
                .anySatisfy(line -> assertThat(line).contains("Footsteps", "world", "paused"));
    }

    @Test
    void explainSaysWhenNobodyListensAndWhoDoesNotTakeTheTopic() {
        bus.inbox("saver").only(Pong.TOPIC).start();

        assertThat(bus.explain(Ping.TOPIC)).contains("no subscribers", "saver", "only");
    }

    @Test
    void explainSumsUpALongList() {
        Inbox game = bus.openInbox("game");
        for (int entity = 0; entity < 10_000; entity++) {
            game.newScope("orc").subscribe(Ping.TOPIC, entity, new Armour());
        }

        String text = bus.explain(Ping.TOPIC);

        long listed = text.lines().filter(line -> line.contains("Armour")).count();
        assertThat(text).hasSizeLessThan(10_000).contains((10_000 - listed) + " more");
    }

    @OnInboxAndWorker
    void errorsAndToStringUseTheScopesName(Kind kind) {
        Recipient game = open(kind);
        Scope level = game.scope().newScope("level 3");
        Subscription subscription = level.newScope().subscribe(Ping.TOPIC, throwing(new IOException("broken")));
        ping(0);
        game.deliver();

        assertThat(takeFailures()).singleElement().asString().contains("level 3");
        assertThat(level).asString().contains("level 3", "game");
        assertThat(subscription).asString().contains("level 3");
        level.close();
        assertMisuse(level::newScope, "level 3");
    }

    @OnInboxAndWorker
    void failureTellsTheHandlerActionOrNodeThatThrew(Kind kind) {
        Recipient game = open(kind);
        Handler<Ping> handler = throwing(new IOException("handler"));
        AnyHandler watcher = m -> {
            throw new IOException("watcher");
        };
        BusNode node = new BusNode(bus) {
            @Override
            protected void onNotify(Message<?> message) {
                throw new IllegalStateException("node");
            }
        };
        Runnable action = () -> {
            throw new IllegalStateException("action");
        };
        game.scope().subscribe(Ping.TOPIC, handler);
        game.scope().subscribeAll(watcher);
        node.attach(game.scope());
        game.scope().afterDrain(action);

        ping(0);
        game.deliver();

        assertThat(takeFailures()).map(HandlerException::handler).containsExactly(handler, watcher, node, action);
    }
}
