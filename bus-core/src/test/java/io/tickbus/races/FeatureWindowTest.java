package io.tickbus.races;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.StalledPost;
import io.tickbus.harness.Waits;
import io.tickbus.internal.inbox.InboxCore;
import io.tickbus.internal.spi.Internals;
import io.tickbus.internal.spi.Pilot;
import io.tickbus.internal.spi.Tap;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Holds open the windows that {@link FeatureRaceTest} hits only by luck, since they last a few instructions. */
class FeatureWindowTest extends BusFixture {
    /** Runs an action once, as another thread might, when a settle has just found the inbox idle. */
    private static void onceFoundIdle(Inbox inbox, Runnable action) {
        AtomicBoolean done = new AtomicBoolean();
        Internals.get().steer(inbox, new Tap() {}, new Pilot() {
            @Override
            public boolean isSettled(boolean usual) {
                if (usual && !done.getAndSet(true)) {
                    action.run();
                }
                return usual;
            }
        });
    }

    @Test
    void settleSeesAPostToAnInboxThatItHasFoundIdle() throws Exception {
        Inbox game = openListening("game");
        onceFoundIdle(game, () -> ping(1));

        settle(game);

        assertThat(heard).containsExactly(1);
    }

    @Test
    void settleSeesAResumeInAnInboxThatItHasFoundIdle() throws Exception {
        Inbox game = bus.openInbox("game");
        Scope world = game.newScope();
        world.subscribe(Ping.TOPIC, this::noteNumber);
        world.pause();
        ping(1);
        onceFoundIdle(game, world::resume);

        settle(game);

        assertThat(heard).containsExactly(1);
    }

    @OnInboxAndWorker
    void settleWaitsForAPostThatIsHeldUpOnItsWayToAnOnlyInbox(Kind kind) throws Exception {
        Scope saver = kind.open(bus, bus.inbox("saver").only(Ping.TOPIC)).scope();
        saver.subscribe(Ping.TOPIC, this::noteNumber);
        Inbox[] given = saver instanceof Inbox inbox ? new Inbox[] {inbox} : new Inbox[0];

        try (StalledPost stalled = new StalledPost(bus)) {
            ping(1);
            assertThat(bus.settle(5, MILLISECONDS, given)).isFalse();
        }
        settle(given);

        assertThat(heard).containsExactly(1);
    }

    @OnInboxAndWorker
    void drainOrFlushOfAnOnlyInboxWaitsForAPostBehindAStalledOne(Kind kind) throws Exception {
        Recipient saver = kind.open(bus, bus.inbox("saver").only(Ping.TOPIC));
        saver.scope().subscribe(Ping.TOPIC, this::noteNumber);
        Background<Boolean> delivering;

        try (StalledPost stalled = new StalledPost(bus)) {
            ping(1);
            delivering = Background.run(saver::deliver).blocked();
        }
        delivering.join();

        assertThat(heard).containsExactly(1);
    }

    @Test
    void onlyInboxThatOpensBehindAStalledPostGetsNothingOlderThanItself() throws Exception {
        Inbox saver;
        try (StalledPost stalled = new StalledPost(bus)) {
            ping(1);
            saver = bus.inbox("saver").only(Ping.TOPIC).open();
            saver.subscribe(Ping.TOPIC, this::noteNumber);
            ping(2);
        }

        saver.drain();

        assertThat(heard).containsExactly(2);
    }

    @Test
    void retainedWaitsForAValueBehindAStalledPost() throws Exception {
        draft(1).retain().post();
        Background<List<Message<Ping>>> asking;

        try (StalledPost stalled = new StalledPost(bus)) {
            draft(2).retain().post();
            asking = Background.call(() -> bus.retained(Ping.TOPIC)).blocked();
        }

        assertThat(asking.join()).map(m -> m.get(Ping.N)).containsExactly(2);
    }

    @Test
    void childOfAPausedScopeHearsNothingWhileAnotherThreadClosesThat() throws Exception {
        Inbox game = bus.openInbox("game");
        Scope level = game.newScope();
        level.newScope().subscribe(Ping.TOPIC, this::noteNumber);
        AutoCloseable unused = level.own(() -> {});
        level.pause();
        Thread closer = new Thread(level::close);

        synchronized (InboxCore.of(game).bus.ownership()) { // stops the close between the level and its child
            closer.start();
            Waits.await("the close is held up", () -> closer.getState() == Thread.State.BLOCKED);
            draft(1).dispatch(game);
        }
        closer.join();

        assertThat(heard).isEmpty();
    }
}
