package io.tickbus.internal.kept;

import static io.tickbus.harness.Waits.assertCollected;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Everything;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PauseTest extends BusFixture {
    private Scope pausedListener(Scope parent, String name) {
        Scope scope = parent.newScope(name);
        scope.subscribe(Ping.TOPIC, m -> heard.add(name + m.get(Ping.N)));
        scope.pause();
        return scope;
    }

    @OnInboxAndWorker
    void scopeAndItsChildrenGetTheirMessagesInOrderAndBeforeAnyNewerOne(Kind kind) {
        Recipient game = open(kind);
        Scope world = pausedListener(game.scope(), "world");
        world.newScope(1).subscribe(Ping.TOPIC, m -> heard.add("child" + m.get(Ping.N)));
        game.scope().subscribe(Ping.TOPIC, m -> heard.add("menu" + m.get(Ping.N)));
        pings(2);
        game.deliver();
        assertThat(heard).containsExactly("menu0", "menu1");
        heard.clear();
        game.hold();
        ping(2);

        world.resume();
        game.deliver();

        assertThat(heard).containsExactly("child0", "world0", "child1", "world1", "child2", "world2", "menu2");
    }

    @OnInboxAndWorker
    void keptMessagesAreWholeAndComeWithNoNewPost(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Everything.TOPIC, 7, m -> heard.add(Everything.read(m)));
        game.scope().pause();
        Everything.fill(bus.begin(Everything.TOPIC)).to(7).post();
        bus.begin(Everything.TOPIC).to(7).post();
        game.deliver();

        game.scope().resume();
        game.deliverUntil("both have come", () -> heard.size() == 2);

        assertThat(heard).containsExactly(Everything.FILLED, Everything.unset());
    }

    @OnInboxAndWorker
    void whatIsKeptIsNotInTheBacklog(Kind kind) {
        use(builder(8).maxCapacity(1024));
        Recipient game = open(kind);
        List<Integer> got = Ping.heardBy(game.scope());
        game.scope().pause();
        for (int n = 0; n < 100; n++) {
            assertThat(draft(n).tryPost()).isTrue();
            game.deliver();
        }
        assertThat(game.backlog()).isZero();

        game.scope().resume();
        game.deliver();

        assertThat(got).isEqualTo(upTo(100));
    }

    @Test
    void handlerThatPausesHoldsBackTheMessageBeingDelivered() {
        Inbox game = bus.openInbox("game");
        Scope world = pausedListener(game, "world");
        world.resume();
        game.newScope(1).subscribe(Ping.TOPIC, m -> world.pause());
        ping(0);
        game.drain();
        assertThat(heard).isEmpty();

        world.resume();
        game.drain();

        assertThat(heard).containsExactly("world0");
    }

    @Test
    void messageThatResumesAScopeReachesItsChildrenAfterAllThatTheyKept() {
        Inbox game = bus.openInbox("game");
        Scope world = game.newScope("world");
        world.newScope("orc").subscribe(Ping.TOPIC, note("old hit"));
        world.newScope("hud").subscribe(Pong.TOPIC, note("unpause"));
        game.newScope(1).subscribe(Pong.TOPIC, m -> world.resume());
        world.pause();
        ping(0);
        bus.post(Pong.TOPIC);

        game.drain();

        assertThat(heard).containsExactly("old hit", "unpause");
    }

    @Test
    void childStaysPausedUntilItAndItsParentAreBothResumedAndPausesDoNotAddUp() {
        Inbox game = bus.openInbox("game");
        Scope parent = pausedListener(game, "parent");
        Scope child = pausedListener(parent, "child");
        parent.pause();
        ping(0);
        game.drain();

        child.resume();
        assertThat(game.drain()).isZero();
        child.pause();
        parent.resume();
        game.drain();
        assertThat(heard).containsExactly("parent0");
        child.resume();
        game.drain();

        assertThat(heard).containsExactly("parent0", "child0");
    }

    @OnInboxAndWorker
    void disabledScopeSkipsMessagesThoughItIsPaused(Kind kind) {
        Recipient game = open(kind);
        Scope world = pausedListener(game.scope(), "world");
        for (int n = 0; n < 3; n++) {
            world.setEnabled(n != 1);
            ping(n);
            game.deliver();
        }

        world.resume();
        game.deliver();

        assertThat(heard).containsExactly("world0", "world2");
    }

    @Test
    void keptMessageGoesOnlyToThoseWhoKeptItAndAreStillThere() {
        Inbox game = bus.openInbox("game");
        Scope world = pausedListener(game, "world");
        Subscription gone = world.subscribe(Ping.TOPIC, note("closed"));
        world.subscribe(Ping.TOPIC, Message::consume);
        world.subscribe(Ping.TOPIC, note("after the consumer"));
        game.subscribeUnheard(noteAny("unheard"));
        ping(0);
        game.drain();
        gone.close();
        world.newScope(1).subscribe(Ping.TOPIC, note("newcomer"));

        world.resume();
        game.drain();

        assertThat(heard).containsExactly("world0");
    }

    @Test
    void keptMessagesCountAgainstALimitAndActionsWaitForTheResume() {
        Inbox game = bus.openInbox("game");
        Scope world = pausedListener(game, "world");
        world.afterDrain(() -> heard.add("after"));
        pings(3);
        game.drain();

        world.resume();

        assertThat(game.drain(1)).isEqualTo(1);
        assertThat(game.drainFor(0, SECONDS)).isEqualTo(1);
        assertThat(game.drain()).isEqualTo(1);
        assertThat(heard).containsExactly("world0", "after", "world1", "after", "world2", "after");
    }

    @OnInboxAndWorker
    void pastMaxCapacityTheRestAreSkippedAndThatIsReportedOnceAPause(Kind kind) {
        use(builder(4).maxCapacity(16));
        Recipient game = open(kind);
        Scope world = game.scope().newScope("the world");
        List<Integer> first = Ping.heardBy(world.newScope());
        List<Integer> second = Ping.heardBy(world.newScope());
        List<Integer> unpaused = Ping.heardBy(game.scope());
        for (int pause = 0; pause < 2; pause++) {
            world.pause();
            for (int n = 0; n < 40; n++) {
                ping(n);
                game.deliver();
            }
            world.resume();
            game.deliver();

            assertThat(first).isEqualTo(upTo(16)).isEqualTo(second);
            assertThat(unpaused).isEqualTo(upTo(40));
            assertThat(takeFailures()).singleElement().asString().contains("the world", "16");
            List.of(first, second, unpaused).forEach(List::clear);
        }
    }

    @Test
    void limitCountsTheMessagesOfAllChildrenTogether() {
        use(builder(4).maxCapacity(4));
        Inbox game = bus.openInbox("game");
        Scope world = game.newScope("world");
        world.pause();
        for (int entity = 0; entity < 10; entity++) {
            world.newScope().subscribe(Ping.TOPIC, entity, this::noteNumber);
            draft(entity).to(entity).post();
            game.drain();
        }

        world.resume();
        game.drain();

        assertThat(heard).isEqualTo(upTo(4));
        assertThat(takeFailures()).hasSize(1);
    }

    @Test
    void closingAPausedScopeLetsGoOfWhatItKept() {
        Inbox game = bus.openInbox("game");
        Scope world = pausedListener(game, "world");
        WeakReference<Object> cargo = new WeakReference<>(postCargo());
        game.drain();

        world.close();
        world.resume();

        assertThat(game.drain()).isZero();
        assertCollected(Map.of("cargo", cargo));
    }

    private Object postCargo() {
        Object cargo = new Object();
        draft(0).set(Ping.CARGO, cargo).post();
        return cargo;
    }

    @Test
    void workerThatClosesFirstDeliversWhatAResumedScopeKept() {
        Worker worker = bus.startWorker("ai");
        Scope resumed = pausedListener(worker, "resumed");
        pausedListener(worker, "paused");
        ping(0);
        Recipient.flush(worker);

        resumed.resume();
        bus.close();

        assertThat(heard).containsExactly("resumed0");
    }
}
