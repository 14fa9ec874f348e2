package io.tickbus.internal.deliver;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Refusals.assertNullRefused;
import static io.tickbus.harness.Waits.assertCollected;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.BusClosedException;
import io.tickbus.Draft;
import io.tickbus.Handler;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Everything;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class DispatchTest extends BusFixture {
    private static final int MOST_LEVELS = 64;

    private final Inbox game = bus.openInbox("game");

    @Test
    void handlersRunAtOnceOnTheCallingThreadInTheirUsualOrder() throws Exception {
        game.subscribe(Ping.TOPIC, note("topic"));
        game.subscribeAll(noteAny("all"));
        game.subscribe(Ping.TOPIC, 7, note("entity"));
        game.subscribe(Ping.TOPIC, 8, note("another entity"));
        game.newScope(1).subscribe(Ping.TOPIC, m -> heard.add(Thread.currentThread()));

        Background<Boolean> asker = Background.call(() -> draft(0).to(7).dispatch(game));

        assertThat(asker.join()).isFalse();
        assertThat(heard).containsExactly(asker.thread(), "topic", "all", "entity");
    }

    @Test
    void tellsWhetherEvenTheLastHandlerConsumedItHoweverOftenItIsAsked() {
        game.subscribe(Ping.TOPIC, m -> {});
        game.subscribe(Ping.TOPIC, m -> {
            if (m.get(Ping.N) % 3 == 0) {
                m.consume();
            }
        });

        for (int n = 0; n < 2 * Ping.HOT; n++) {
            assertThat(draft(n).dispatch(game)).isEqualTo(n % 3 == 0);
        }
    }

    @Test
    void watchingForTheUnheardDoesNotUndoAVeto() {
        game.subscribeAll(Message::consume);
        game.subscribeUnheard(noteAny("unheard"));

        assertThat(draft(0).dispatch(game)).isTrue();

        assertThat(heard).containsExactly("unheard");
    }

    @Test
    void copyOfARetainedMessageCanBeDispatchedAndReplacesNothing() {
        game.subscribe(Ping.TOPIC, this::noteNumber);
        draft(1).retain().post();
        List<Message<Ping>> values = bus.retained(Ping.TOPIC);

        bus.beginCopy(values.get(0)).set(Ping.N, 2).dispatch(game);

        assertThat(heard).containsExactly(2);
        assertThat(bus.retained(Ping.TOPIC)).isEqualTo(values);
    }

    @Test
    void overtakesWhatIsQueuedAndIsNoPost() {
        game.subscribe(Ping.TOPIC, this::noteNumber);
        game.afterDrain(() -> heard.add("after"));
        Inbox other = bus.openInbox("other");
        List<Integer> elsewhere = Ping.heardBy(other);
        ping(1);

        draft(2).dispatch(game);

        assertThat(heard).containsExactly(2);
        assertThat(bus.stats().posted()).isEqualTo(1);
        assertThat(game.drain()).isEqualTo(1);
        other.drain();
        assertThat(heard).containsExactly(2, 1, "after");
        assertThat(elsewhere).containsExactly(1);
    }

    @Test
    void worksOnAFullBusAndBypassesABatch() {
        useFixedRing(2);
        Inbox full = openListening("full");
        Batch batch = bus.newBatch(2);
        pingUntilFull();

        Ping.draft(batch, 9).dispatch(full);

        assertThat(heard).containsExactly(9);
        assertThat(batch.tryFlush()).as("nothing was buffered").isTrue();
    }

    @Test
    void nestsAndLeavesTheOuterMessageIntactAndUnconsumed() {
        game.subscribe(Everything.TOPIC, m -> {
            if (m.hasTarget()) {
                heard.add(bus.begin(Everything.TOPIC).dispatch(game));
                heard.add(m.target());
            } else {
                m.consume();
            }
            heard.add(Everything.read(m));
        });
        game.subscribe(Everything.TOPIC, note("next handler"));
        Everything.fill(bus.begin(Everything.TOPIC)).to(7).post();

        game.drain();

        assertThat(heard).containsExactly(Everything.unset(), true, 7L, Everything.FILLED, "next handler");
    }

    @Test
    void outerMessageCanBeReadWhileTheInnerIsHandled() {
        AtomicReference<Message<Ping>> outer = new AtomicReference<>();
        game.subscribe(Ping.TOPIC, m -> {
            outer.set(m);
            Pong.draft(bus, 2).dispatch(game);
        });
        game.subscribe(Pong.TOPIC, m -> heard.add(outer.get().get(Ping.N) + " " + m.get(Pong.N)));

        draft(1).dispatch(game);

        assertThat(heard).containsExactly("1 2");
    }

    @Test
    void messageIsInvalidOnceTheCallHasReturned() {
        AtomicReference<Message<Ping>> kept = new AtomicReference<>();
        game.subscribe(Ping.TOPIC, kept::set);
        Draft<Ping> draft = draft(1);

        draft.dispatch(game);

        assertMisuse(() -> heard.add(kept.get().get(Ping.N)));
        assertMisuse(draft::post);
    }

    @Test
    void letsGoOfItsObjects() {
        game.subscribe(Ping.TOPIC, m -> {});

        WeakReference<Object> cargo = dispatchCargo();

        assertCollected(Map.of("cargo", cargo));
    }

    private WeakReference<Object> dispatchCargo() {
        Object cargo = new Object();
        draft(0).set(Ping.CARGO, cargo).dispatch(game);
        return new WeakReference<>(cargo);
    }

    @Test
    void throwsWhileAnotherThreadDrainsAndKeepsOthersFromDraining() throws Exception {
        Gate gate = newGate();
        game.subscribe(Ping.TOPIC, m -> gate.pass());
        Background<Boolean> asker = Background.call(() -> draft(0).dispatch(game));
        gate.awaitArrival();

        assertMisuse(() -> draft(1).dispatch(game), "game");
        assertMisuse(game::drain, "game");

        gate.open();
        assertThat(asker.join()).isFalse();
        assertThat(draft(2).dispatch(game)).isFalse();
    }

    @Test
    void workersHandlerMayAskAnInboxThatNobodyDrains() {
        game.subscribe(Pong.TOPIC, Message::consume);
        Worker worker = bus.startWorker("ai");
        worker.subscribe(Ping.TOPIC, m -> heard.add(Pong.draft(bus, 0).dispatch(game)));
        ping(0);

        Recipient.flush(worker);

        assertThat(heard).containsExactly(true);
    }

    @Test
    void sixtyFourLevelsMayBeOpen() {
        countDownByDispatch();

        draft(MOST_LEVELS).dispatch(game);

        assertThat(heard).hasSize(MOST_LEVELS);
    }

    @Test
    void oneLevelMoreIsRefusedNamingTheTopics() {
        countDownByDispatch();
        game.subscribe(Pong.TOPIC, m -> draft(MOST_LEVELS).dispatch(game));

        Pong.draft(bus, 0).dispatch(game);

        assertThat(takeFailures())
                .singleElement()
                .satisfies(failure -> assertMisuse(
                        () -> {
                            throw failure.getCause();
                        },
                        "64",
                        Ping.TOPIC.name(),
                        Pong.TOPIC.name()));
        heard.clear();
        draft(MOST_LEVELS).dispatch(game);
        assertThat(heard).hasSize(MOST_LEVELS);
    }

    private void countDownByDispatch() {
        game.subscribe(Ping.TOPIC, m -> {
            if (m.get(Ping.N) > 1) {
                draft(m.get(Ping.N) - 1).dispatch(game);
            }
            noteNumber(m);
        });
    }

    @Test
    void endlessRecursionThatBranchesEndsSoon() {
        AtomicInteger calls = new AtomicInteger();
        Handler<Ping> again = m -> {
            if (calls.incrementAndGet() < 100_000) {
                draft(0).dispatch(game);
            }
        };
        game.subscribe(Ping.TOPIC, again);
        game.subscribe(Ping.TOPIC, again);

        draft(0).dispatch(game);

        assertThat(calls).hasValueLessThanOrEqualTo(2 * MOST_LEVELS);
        assertThat(takeFailures()).isNotEmpty();
    }

    @Test
    void failureGoesToOnErrorAndTheOtherHandlersRun() {
        Handler<Ping> broken = throwing(new IOException("broken"));
        game.subscribe(Ping.TOPIC, broken);
        game.subscribe(Ping.TOPIC, Message::consume);

        assertThat(draft(3).dispatch(game)).isTrue();

        assertThat(takeFailures()).singleElement().satisfies(failure -> {
            assertThat(failure.handler()).isSameAs(broken);
            assertThat(failure.message().as(Ping.TOPIC).get(Ping.N)).isEqualTo(3);
        });
    }

    @Test
    void withNoOnErrorTheCallerGetsTheFailureAndMayCatchItInsideADrain() {
        use(Bus.builder());
        Inbox inbox = openListening("game");
        inbox.subscribe(Pong.TOPIC, throwing(new IOException("broken")));
        inbox.subscribe(Pong.TOPIC, note("the other"));
        inbox.subscribe(
                Ping.TOPIC,
                m -> heard.add(
                        catchThrowable(() -> Pong.draft(bus, 0).dispatch(inbox)).getClass()));
        pings(2);

        assertThat(inbox.drain()).isEqualTo(2);

        assertThat(heard)
                .containsExactly(0, "the other", HandlerException.class, 1, "the other", HandlerException.class);
    }

    @Test
    void pausedAndDisabledScopesMissItForGood() {
        Scope paused = game.newScope();
        Scope disabled = game.newScope();
        paused.newScope().subscribe(Ping.TOPIC, note("paused"));
        disabled.newScope().subscribe(Ping.TOPIC, note("disabled"));
        game.subscribeUnheard(noteAny("unheard"));
        paused.pause();
        disabled.setEnabled(false);

        draft(0).dispatch(game);
        paused.resume();
        disabled.setEnabled(true);
        game.drain();

        assertThat(heard).containsExactly("unheard");
    }

    @Test
    void whatChangedSinceTheLastDispatchCountsInEveryLaterOne() {
        Scope scope = game.newScope();
        scope.subscribe(Ping.TOPIC, m -> heard.add("topic"));
        assertThat(askThrice()).containsExactly("topic", "topic", "topic");

        scope.pause();
        assertThat(askThrice()).isEmpty();
        scope.resume();
        assertThat(askThrice()).containsExactly("topic", "topic", "topic");

        scope.close();
        assertThat(askThrice()).isEmpty();
        try (Subscription unused = game.subscribeAll(7, m -> heard.add("entity"))) {
            assertThat(askThrice()).containsExactly("entity", "entity", "entity");
        }
        assertThat(askThrice()).isEmpty();
        game.subscribeUnheard(m -> heard.add("unheard"));
        assertThat(askThrice()).containsExactly("unheard", "unheard", "unheard");
    }

    private List<Object> askThrice() {
        heard.clear();
        for (int i = 0; i < 3; i++) {
            bus.begin(Ping.TOPIC).to(7).dispatch(game);
        }
        return List.copyOf(heard);
    }

    @Test
    void futuresAndScopesFromNowHearIt() {
        ping(0);
        CompletableFuture<Message<Ping>> next = game.newScopeFromNow().next(Ping.TOPIC);

        draft(1).dispatch(game);

        assertThat(next).isCompletedWithValueMatching(m -> m.get(Ping.N) == 1);
    }

    @Test
    void closedInboxAndOneThatDoesNotTakeTheTopicAnswerNo() {
        Inbox narrow = bus.inbox("narrow").only(Pong.TOPIC).open();
        narrow.subscribeAll(Message::consume);
        game.subscribeAll(Message::consume);
        game.close();

        assertThat(draft(0).dispatch(game)).isFalse();
        assertThat(draft(0).dispatch(narrow)).isFalse();
        assertThat(Pong.draft(bus, 0).dispatch(narrow)).isTrue();
    }

    @Test
    void mistakesAreRefusedAndCallNobody() {
        game.subscribeAll(noteAny("called"));
        Inbox foreign = bus(8).openInbox("foreign");

        assertBadArgument(() -> draft(0).dispatch(foreign), "another bus");
        assertNullRefused(() -> draft(0).dispatch(null));
        assertMisuse(() -> draft(0).retain().dispatch(game), "retain");
        assertMisuse(() -> bus.begin(Chat.TOPIC).dispatch(game), "value");
        bus.close();
        assertThatThrownBy(() -> draft(0).dispatch(game)).isInstanceOf(BusClosedException.class);

        assertThat(heard).isEmpty();
    }
}
