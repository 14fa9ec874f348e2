package io.tickbus.internal.inbox;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertNullRefused;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickbus.Bus;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class SettleTest extends BusFixture {
    private final Inbox game = bus.openInbox("game");

    private void answerPingsUpTo(int last, Scope left, Scope right) {
        left.subscribe(Ping.TOPIC, m -> Pong.draft(bus, m.get(Ping.N)).post());
        right.subscribe(Pong.TOPIC, m -> {
            heard.add(m.get(Pong.N));
            if (m.get(Pong.N) < last) {
                ping(m.get(Pong.N) + 1);
            }
        });
    }

    @OnInboxAndWorker
    void followsAnExchangeToItsEndHoweverLong(Kind kind) throws Exception {
        Scope other = kind.open(bus, "other").scope();
        answerPingsUpTo(299, other, game);
        ping(0);

        if (other instanceof Inbox inbox) {
            settle(game, inbox);
        } else {
            settle(game);
        }

        assertThat(heard).isEqualTo(upTo(300));
        assertThat(game.backlog()).isZero();
    }

    @Test
    void inboxThatIsNotGivenIsNeitherDrainedNorWaitedFor() throws Exception {
        ping(0);

        settle();

        assertThat(game.backlog()).isEqualTo(1);
    }

    @Test
    void quietBusSettlesWithNoTimeAtAll() throws Exception {
        Worker worker = bus.startWorker("ai");
        ping(0);
        settle(game);

        assertThat(bus.settle(0, SECONDS, game, game)).isTrue();
        assertThat(worker.backlog()).isZero();
    }

    @Test
    void waitsForAHandlerThatIsRunning() throws Exception {
        Gate gate = newGate();
        startStalled("ai", gate);

        assertThat(bus.settle(20, MILLISECONDS, game)).isFalse();
        gate.open();
        settle(game);

        assertThat(heard).containsExactly(0);
    }

    @Test
    void waitsForAnActionAndForWhatItPosts() throws Exception {
        Gate gate = newGate();
        Worker worker = bus.startWorker("ai");
        AtomicBoolean dirty = new AtomicBoolean();
        worker.subscribe(Ping.TOPIC, m -> dirty.set(true));
        worker.afterDrain(() -> {
            if (dirty.getAndSet(false)) {
                gate.pass();
                bus.post(Pong.TOPIC);
            }
        });
        game.subscribe(Pong.TOPIC, note("summary"));
        ping(0);
        gate.awaitArrival();

        assertThat(bus.settle(20, MILLISECONDS, game)).isFalse();
        gate.open();
        settle(game);

        assertThat(heard).containsExactly("summary");
    }

    @Test
    void actionsThatAlwaysPostDoNotKeepItFromSettling() throws Exception {
        for (Scope scope : List.of(game, bus.startWorker("ai"), bus.startWorker("audio"))) {
            scope.subscribe(Ping.TOPIC, m -> {});
            scope.afterDrain(() -> bus.post(Pong.TOPIC));
        }
        ping(0);

        settle(game);

        assertThat(game.backlog()).isZero();
    }

    @OnInboxAndWorker
    void endlessExchangeEndsAtTheTimeout(Kind kind) throws Exception {
        Scope echo = kind == Kind.INBOX ? game : bus.startWorker("echo");
        Subscription again = echo.subscribe(Ping.TOPIC, m -> ping(0));
        ping(0);

        assertThat(bus.settle(20, MILLISECONDS, game)).isFalse();

        again.close();
        settle(game);
    }

    @Test
    void drainsAPipelineGivenInAnyOrder() throws Exception {
        Worker physics = bus.inbox("physics").after(game).only(Ping.TOPIC).start();
        Inbox render = bus.inbox("render").after(physics).open();
        List<Integer> got = Ping.heardBy(render);
        pings(100);

        assertThat(bus.settle(20, MILLISECONDS, render))
                .as("with its source left out")
                .isFalse();
        settle(render, game);

        assertThat(got).isEqualTo(upTo(100));
    }

    @Test
    void waitsForResumedScopesAndRetainedValuesButNotForPausedOnesTimersOrBatches() throws Exception {
        Worker worker = bus.startWorker("ai");
        Scope world = worker.newScope();
        world.subscribe(Ping.TOPIC, note("kept"));
        world.pause();
        draft(0).retain().post();
        draft(1).postAfter(bus.newTimeline(), 0);
        Ping.draft(bus.newBatch(2), 2).post();
        settle(game);
        assertThat(heard).isEmpty();

        game.subscribeRetained(Ping.TOPIC, m -> world.resume());
        settle(game);

        assertThat(heard).containsExactly("kept");
    }

    @Test
    void canBeInterrupted() throws Exception {
        startStalled("ai", newGate());
        Background<Boolean> settling =
                Background.call(() -> bus.settle(1, HOURS, game)).blocked();

        settling.thread().interrupt();

        assertThatThrownBy(settling::join).isInstanceOf(InterruptedException.class);
        assertThat(game.drain()).as("the inbox is free again").isZero();
    }

    @OnInboxAndWorker
    void throwsInsideAHandlerOrAnAction(Kind kind) {
        Recipient other = kind.open(bus, "other");
        Runnable tryToSettle =
                () -> heard.add(catchThrowable(() -> settle(game)).getClass());
        other.scope().subscribe(Ping.TOPIC, m -> tryToSettle.run());
        other.scope().afterDrain(tryToSettle);
        game.subscribe(Pong.TOPIC, m -> tryToSettle.run());

        ping(0);
        other.deliver();
        Pong.draft(bus, 0).dispatch(game);

        assertThat(heard).hasSize(3).containsOnly(IllegalStateException.class);
    }

    @Test
    void throwsInsideAHandlerThatHasClosedItsInbox() {
        Inbox menu = bus.openInbox("menu");
        menu.subscribe(Ping.TOPIC, m -> {
            menu.close();
            heard.add(catchThrowable(() -> settle(game)));
        });
        ping(0);

        menu.drain();

        assertThat(heard).singleElement().isInstanceOf(IllegalStateException.class);
    }

    @Test
    void failureOfADrainPassesThroughAndTheNextCallGoesOn() throws Exception {
        use(Bus.builder());
        Inbox inbox = openListening("game");
        inbox.subscribe(Pong.TOPIC, throwing(new IOException("broken")));
        bus.post(Pong.TOPIC);
        ping(1);

        assertThatThrownBy(() -> settle(inbox)).isInstanceOf(HandlerException.class);
        settle(inbox);

        assertThat(heard).containsExactly(1);
    }

    @Test
    void closedInboxesWorkersAndBusesSettle() throws Exception {
        Inbox closed = bus.openInbox("closed");
        Worker quitter = bus.startWorker("quitter");
        quitter.subscribe(Ping.TOPIC, m -> quitter.close());
        game.subscribe(Ping.TOPIC, this::noteNumber);
        pings(2);
        closed.close();
        settle(closed);
        bus.close();

        settle(game, closed);

        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void badArgumentsAreRefused() {
        Inbox foreign = bus(8).openInbox("foreign");

        assertBadArgument(() -> settle(foreign), "foreign", "another bus");
        assertNullRefused(() -> settle(game, null));
    }
}
