package io.tickbus.internal.source.after;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Refusals.assertNullRefused;
import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static io.tickbus.harness.Waits.await;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AfterTest extends BusFixture {
    private Inbox listeningAfter(Recipient upstream) {
        Inbox render = upstream.before(bus.inbox("render")).open();
        render.subscribe(Ping.TOPIC, this::noteNumber);
        return render;
    }

    @ParameterizedTest
    @CsvSource({"INBOX,INBOX", "INBOX,WORKER", "WORKER,INBOX", "WORKER,WORKER"})
    void stageSeesWhatTheUpstreamWroteWhetherItReturnedOrThrew(Kind first, Kind second) {
        int[] written = new int[1000];
        Recipient physics = first.open(bus, "physics");
        Recipient render = second.open(bus, physics.before(bus.inbox("render")));
        physics.scope().subscribe(Ping.TOPIC, m -> {
            written[m.get(Ping.N)] = m.get(Ping.N);
            if (m.get(Ping.N) % 100 == 0) {
                throw new IOException("broken");
            }
        });
        physics.scope().subscribe(Ping.TOPIC, Message::consume);
        render.scope().subscribe(Ping.TOPIC, m -> heard.add(written[m.get(Ping.N)]));

        pings(1000);
        physics.deliver();
        render.deliverUntil("all have come", () -> heard.size() == 1000);

        assertThat(heard).isEqualTo(upTo(1000));
        assertThat(takeFailures()).hasSize(10);
    }

    @Test
    void drainTakesWhatIsReadyAndDoesNotWaitForABusyUpstream() {
        Gate gate = newGate();
        Recipient physics = Kind.WORKER.open(bus);
        physics.scope().subscribe(Ping.TOPIC, m -> {
            if (m.get(Ping.N) == 2) {
                gate.pass();
            }
        });
        Inbox render = listeningAfter(physics);
        Batch batch = bus.newBatch(4);
        Ping.post(batch, 0, 4);
        batch.flush();
        gate.awaitArrival();

        assertThat(render.drain()).isEqualTo(2);
        assertThat(render.drainFor(1, HOURS)).isZero();

        assertThat(render.backlog()).isEqualTo(2);
        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void drainThatThrowsStillHandsOnItsMessage() {
        use(Bus.builder());
        Recipient physics = Kind.INBOX.open(bus);
        physics.scope().subscribe(Ping.TOPIC, throwing(new IOException("broken")));
        Inbox render = listeningAfter(physics);
        pings(2);

        assertThatThrownBy(physics::deliver).isInstanceOf(HandlerException.class);
        render.drain();

        assertThat(heard).containsExactly(0);
    }

    @Test
    void stageWaitsForEachOfItsUpstreams() {
        Inbox physics = bus.openInbox("physics");
        Inbox ai = bus.openInbox("ai");
        Inbox render = bus.inbox("render").after(physics).after(ai).open();
        pings(5);

        physics.drain(4);
        assertThat(render.drain()).isZero();
        ai.drain(2);
        assertThat(render.drain()).isEqualTo(2);
        ai.drain();
        assertThat(render.drain()).isEqualTo(2);
    }

    @Test
    void stageThatOpensWhileItsUpstreamIsInAHandlerWaitsForIt() {
        Gate gate = newGate();
        Worker physics = startStalled("physics", gate);
        Inbox render = bus.inbox("render").after(physics).open();
        ping(1);

        assertThat(render.drain()).isZero();
        gate.open();
        Recipient.flush(physics);

        assertThat(render.drain()).isEqualTo(1);
    }

    @Test
    void stageWithOnlyTakesNoMoreThanItsUpstreamHasFinished() {
        Inbox first = bus.openInbox("first");
        Inbox second = bus.inbox("second").only(Ping.TOPIC).after(first).open();
        second.subscribe(Ping.TOPIC, this::noteNumber);
        pings(3);

        assertThat(second.drain()).isZero();
        first.drain(2);
        second.drain();

        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void upstreamsActionsAreNotWaitedFor() {
        Recipient physics = Kind.INBOX.open(bus);
        Inbox render = listeningAfter(physics);
        physics.scope().afterDrain(render::drain);
        pings(2);

        physics.deliver();

        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void workerSleepsBehindASlowUpstreamAndWakesWithNoNewPost() {
        Threads threads = new Threads();
        use(builder().threadFactory(threads));
        Inbox physics = bus.openInbox("physics");
        List<Integer> got = Ping.heardBy(bus.inbox("render").after(physics).start());
        pings(2);

        threads.awaitAll(Thread.State.WAITING);
        assertThat(got).isEmpty();
        physics.drain(1);
        await("the first arrives", () -> got.size() == 1);
        threads.awaitAll(Thread.State.WAITING);
        physics.close();

        await("a closed upstream holds nobody", () -> got.size() == 2);
    }

    @OnInboxAndWorker
    void upstreamThatClosedBeforehandHoldsNobody(Kind kind) {
        Recipient physics = open(kind);
        physics.scope().close();
        Inbox render = listeningAfter(physics);
        pings(2);

        assertThat(render.drain()).isEqualTo(2);
    }

    @Test
    void upstreamWithOnlyHoldsNothingBeforeItsOwnFirstMessage() {
        Inbox saver = bus.inbox("saver").only(Pong.TOPIC).open();
        Inbox render = bus.inbox("render").after(saver).open();
        pings(3);
        bus.post(Pong.TOPIC);
        ping(3);

        assertThat(render.drain()).isEqualTo(3);
        saver.drain();
        assertThat(render.drain()).isEqualTo(2);
    }

    @Test
    void sleepingUpstreamWithOnlyHoldsNoWorkerOnOtherTopics() {
        Threads threads = new Threads();
        use(builder().threadFactory(threads));
        Worker saver = bus.inbox("saver").only(Pong.TOPIC).start();
        List<Integer> got = Ping.heardBy(bus.inbox("render").after(saver).start());
        threads.awaitAll(Thread.State.WAITING);

        pings(3);

        await("they arrive", () -> got.size() == 3);
    }

    @Test
    void flushWaitsForTheUpstreamToo() throws Exception {
        Inbox physics = bus.openInbox("physics");
        Worker render = bus.inbox("render").after(physics).start();
        ping(0);

        assertThat(render.flush(20, MILLISECONDS)).isFalse();
        physics.drain();
        assertThat(render.flush(PATIENCE_SECONDS, SECONDS)).isTrue();
    }

    @Test
    void closingTheBusLetsAChainOfWorkersFinishInTurn() {
        Worker stage = bus.startWorker("stage0");
        for (int n = 1; n < 4; n++) {
            stage = bus.inbox("stage" + n).after(stage).start();
        }
        List<Integer> got = Ping.heardBy(stage);
        pings(2000);

        bus.close();

        assertThat(got).isEqualTo(upTo(2000));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void upstreamsHandlerThatClosesALaterStageOrTheBusDoesNotWaitForItself(boolean wholeBus) throws Exception {
        use(builder().closeTimeout(Duration.ofSeconds(2 * PATIENCE_SECONDS)));
        Inbox game = bus.openInbox("game");
        Worker physics = bus.inbox("physics").after(game).start();
        Scope level = game.newScope("level");
        level.own(bus.inbox("render").after(physics).start());
        AutoCloseable closed = wholeBus ? bus : level;
        game.subscribe(Ping.TOPIC, m -> closed.close());
        ping(0);

        assertThat(Background.call(game::drain).join()).isEqualTo(1);
    }

    @Test
    void upstreamsHandlerCannotFlushALaterStage() {
        Inbox game = bus.openInbox("game");
        Worker render = bus.inbox("render").after(game).start();
        game.subscribe(Ping.TOPIC, m -> assertMisuse(() -> heard.add(render.flush(1, SECONDS)), "render"));
        ping(0);

        assertThat(game.drain()).isEqualTo(1);
    }

    @Test
    void upstreamOfAnotherBusIsRefused() {
        Bus other = bus(8);

        assertBadArgument(() -> bus.inbox("render").after(other.openInbox("physics")), "physics", "another bus");
        assertBadArgument(() -> bus.inbox("render").after(other.startWorker("ai")), "another bus");
        assertNullRefused(() -> bus.inbox("render").after((Inbox) null));
    }
}
