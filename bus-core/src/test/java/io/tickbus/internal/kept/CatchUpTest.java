package io.tickbus.internal.kept;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Idle;
import io.tickbus.Inbox;
import io.tickbus.InboxBuilder;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.StalledPost;
import io.tickbus.harness.Threads;
import io.tickbus.harness.Waits;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Retained values reach new subscriptions under the rules of any other message. */
class CatchUpTest extends BusFixture {
    @OnInboxAndWorker
    void higherPriorityGetsAValueFirstThoughItSubscribedLater(Kind kind) {
        Recipient game = open(kind);
        draft(1).retain().post();
        game.deliver();
        game.hold();

        game.scope().newScope(0).subscribeRetained(Ping.TOPIC, note("low"));
        game.scope().newScope(10).subscribeRetained(Ping.TOPIC, note("high"));
        game.deliver();

        assertThat(heard).containsExactly("high", "low");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void valueWaitsForAnUpstreamThatHasYetToTakeIt(boolean selective) {
        Inbox physics = bus.openInbox("physics");
        physics.subscribe(Ping.TOPIC, note("physics"));
        draft(1).retain().post();
        InboxBuilder settings = bus.inbox("render").after(physics);
        Inbox render = (selective ? settings.only(Ping.TOPIC) : settings).open();
        render.subscribeRetained(Ping.TOPIC, note("render"));

        assertThat(render.drain()).isZero();
        physics.drain();
        render.drain();

        assertThat(heard).containsExactly("physics", "render");
    }

    @Test
    void valueWaitsForAnUpstreamTwoStagesAwayThatHasYetToCatchUpOnIt() {
        draft(1).retain().post();
        Inbox physics = bus.openInbox("physics");
        physics.subscribeRetained(Ping.TOPIC, note("physics"));
        Inbox render =
                bus.inbox("render").after(bus.inbox("ai").after(physics).open()).open();
        render.subscribeRetained(Ping.TOPIC, note("render"));

        assertThat(render.drain()).isZero();
        physics.drain();
        render.drain();

        assertThat(heard).containsExactly("physics", "render");
    }

    @ParameterizedTest
    @ValueSource(strings = {"drained", "closed"})
    void workerSleepsUntilItsUpstreamLetsItCatchUp(String upstream) {
        Threads threads = new Threads();
        use(builder().threadFactory(threads));
        Inbox physics = bus.openInbox("physics");
        draft(1).retain().post();
        bus.inbox("render").after(physics).start().subscribeRetained(Ping.TOPIC, this::noteNumber);
        threads.awaitAll(Thread.State.WAITING);
        assertThat(heard).isEmpty();

        if (upstream.equals("drained")) {
            physics.drain();
        } else {
            physics.close();
        }

        Waits.await("it has caught up", () -> heard.equals(List.of(1)));
    }

    @Test
    void closedStageHoldsNoValueBackForThoseAboveIt() {
        Inbox physics = bus.openInbox("physics");
        Inbox ai = bus.inbox("ai").after(physics).open();
        draft(1).retain().post();
        Inbox render = bus.inbox("render").after(ai).open();
        render.subscribeRetained(Ping.TOPIC, this::noteNumber);
        assertThat(render.drain()).isZero();

        ai.close();
        render.drain();

        assertThat(heard).containsExactly(1);
    }

    @Test
    void fromNowScopeOfALateHandlerWaitsForItsUpstreamToo() {
        Inbox physics = bus.openInbox("physics");
        physics.subscribe(Ping.TOPIC, note("physics"));
        Inbox render = bus.inbox("render").after(physics).open();
        Scope world = render.newScope();
        world.subscribe(Pong.TOPIC, m -> world.newScopeFromNow().subscribeRetained(Ping.TOPIC, note("render")));
        world.pause();
        bus.post(Pong.TOPIC);
        bus.post(freshTopic("bystander"));
        physics.drain();
        render.drain();
        draft(1).retain().post();

        world.resume();
        render.drain();
        physics.drain();
        render.drain();

        assertThat(heard).containsExactly("physics", "render");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 5})
    void timedDrainDoesNotWaitForAStalledPostToCatchUp(long millis) throws Exception {
        Inbox game = bus.openInbox("game");
        try (StalledPost stalled = new StalledPost(bus)) {
            draft(1).retain().post();
            game.newScopeFromNow().subscribeRetained(Ping.TOPIC, this::noteNumber);

            assertThat(Background.call(() -> game.drainFor(millis, MILLISECONDS))
                            .join())
                    .isZero();
        }
        game.drain();

        assertThat(heard).containsExactly(1);
    }

    @Test
    void subscriptionThatClosesWhileItWaitsHoldsNothingUp() throws Exception {
        Inbox physics = bus.openInbox("physics");
        draft(1).retain().post();
        Inbox render = bus.inbox("render").after(physics).open();
        Subscription waiting = render.subscribeRetained(Ping.TOPIC, this::noteNumber);
        render.drain();

        waiting.close();

        settle(render);
        assertThat(heard).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void spinningWorkerDeliversWhatFellDueJustBeforeTheBusClosed(boolean resumes) {
        for (int round = 0; round < 300; round++) {
            use(builder(4));
            Worker worker = bus.startWorker("ai", Idle.SPIN);
            Scope world = worker.newScope();
            if (resumes) {
                world.subscribe(Ping.TOPIC, this::noteNumber);
                world.pause();
            }
            draft(round).retain().post();
            Recipient.flush(worker);

            if (resumes) {
                world.resume();
            } else {
                world.subscribeRetained(Ping.TOPIC, this::noteNumber);
            }
            bus.close();
        }

        assertThat(heard).isEqualTo(upTo(300));
    }
}
