package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a game asks of its bus, each as a small scene. */
class GameplayTest extends BusFixture {
    private static final long ORC = 7;

    /** A question that its handlers answer by changing it. */
    private static final class Blow {
        int damage = 10;
    }

    private static final Topic<Blow> BEFORE_DAMAGE = Topic.of("test.gameplay.beforeDamage", Blow.class);
    private static final Topic<Void> BEFORE_DESTROY = Topic.named("test.gameplay.beforeDestroy");
    private static final Topic<Void> HIT = Topic.named("test.gameplay.hit");
    private static final Topic<Void> DIED = Topic.named("test.gameplay.died");
    private static final Topic<Void> ATTACK = Topic.named("test.gameplay.attack");
    private static final Topic<Void> SAVE = Topic.named("test.gameplay.save");
    private static final Topic<Integer> HEALTH = Topic.of("test.gameplay.health", int.class);
    private static final Topic<String> FIND_PATH = Topic.of("test.gameplay.findPath", String.class);
    private static final Topic<String> PATH = Topic.of("test.gameplay.path", String.class);

    private final Inbox game = bus.openInbox("game");
    private final Timeline time = bus.newTimeline();

    @Test
    void armourAndThenAShieldModifyABlowBeforeItLands() {
        game.subscribe(BEFORE_DAMAGE, ORC, m -> m.value().damage /= 2);
        game.newScope(1).subscribe(BEFORE_DAMAGE, m -> m.value().damage -= 4);
        Blow blow = new Blow();

        assertThat(bus.begin(BEFORE_DAMAGE).to(ORC).value(blow).dispatch(game)).isFalse();

        assertThat(blow.damage).isEqualTo(3);
    }

    @Test
    void twoHitsInOneFrameDropTheLootOnce() {
        Scope orc = game.newScope("orc");
        orc.subscribe(HIT, ORC, m -> {
            if (!bus.begin(BEFORE_DESTROY).to(m.target()).dispatch(game)) {
                heard.add("loot");
                orc.close();
            }
        });
        Subscription ward = game.subscribe(BEFORE_DESTROY, Message::consume);
        bus.begin(HIT).to(ORC).post();
        game.drain();
        assertThat(heard).as("vetoed").isEmpty();

        ward.close();
        bus.begin(HIT).to(ORC).post();
        bus.begin(HIT).to(ORC).post();
        game.drain();

        assertThat(heard).containsExactly("loot");
    }

    @OnInboxAndWorker
    void hudThatAttachesLateLearnsTheHealth(Kind kind) {
        for (int health = 1000; health >= 70; health--) {
            bus.begin(HEALTH).value(health).retain().post();
            game.drain();
        }
        Recipient hud = kind.open(bus, "hud");

        hud.scope().subscribeRetained(HEALTH, m -> heard.add(m.value()));
        hud.deliverUntil("the HUD shows something", () -> !heard.isEmpty());

        assertThat(heard).containsExactly(70);
    }

    @Test
    void pathfindersReplyOutlastsAPause() throws Exception {
        bus.startWorker("pathfinder")
                .subscribe(
                        FIND_PATH,
                        m -> bus.begin(PATH)
                                .to(m.target())
                                .value("to the " + m.value())
                                .post());
        Scope world = game.newScope("world");
        CompletableFuture<Message<String>> path = world.newScope("orc").next(PATH, ORC);
        bus.begin(FIND_PATH).to(ORC).value("gate").post();

        world.pause();
        settle(game);
        assertThat(path).isNotDone();
        world.resume();
        game.drain();

        assertThat(path).isCompletedWithValueMatching(m -> m.value().equals("to the gate"));
    }

    @OnInboxAndWorker
    void levelRestartedByItsOwnHandlerHearsNothingOfTheOldOne(Kind kind) {
        Recipient loop = kind.open(bus, "loop");
        startLevel(loop.scope(), 1);
        loop.hold();
        ping(1);
        bus.post(DIED);
        ping(2);
        bus.post(DIED);

        loop.catchUp();

        assertThat(heard).containsExactly("level 1: 1", "level 2: 200");
    }

    private void startLevel(Scope root, int number) {
        Scope level = root.newScopeFromNow();
        level.newScope("enemies").subscribe(Ping.TOPIC, m -> heard.add("level " + number + ": " + m.get(Ping.N)));
        level.subscribe(DIED, m -> {
            level.close();
            startLevel(root, number + 1);
            ping(100 * (number + 1));
        });
    }

    @Test
    void saverThatBlocksCostsTheGameNothing() throws Exception {
        useFixedRing(64);
        Inbox loop = bus.openInbox("loop");
        Gate disk = newGate();
        bus.inbox("saver").only(SAVE).start().subscribe(SAVE, m -> {
            disk.pass();
            heard.add("saved");
        });
        bus.post(SAVE);
        disk.awaitArrival();

        for (int frame = 0; frame < 2_000; frame++) {
            pings(60);
            if (frame == 1_000) {
                bus.post(SAVE);
            }
            loop.drain();
        }
        disk.open();
        settle(loop);

        assertThat(heard).containsExactly("saved", "saved");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 30, 60, 144, 1000})
    void cooldownOf70MillisecondsFires857TimesAMinuteAtAnyFrameRate(int framesPerSecond) {
        long cooldownMicros = 70_000;
        game.subscribe(ATTACK, m -> {
            heard.add(time.now());
            bus.begin(ATTACK).postAfter(time, cooldownMicros);
        });
        bus.begin(ATTACK).postAfter(time, cooldownMicros);

        for (long frame = 1; frame <= 60L * framesPerSecond; frame++) {
            time.advance(frame * 1_000_000 / framesPerSecond - time.now(), game);
        }

        assertThat(heard).hasSize(857).endsWith(857 * cooldownMicros);
    }

    @Test
    void orcThatDiedInThisFrameDoesNotAttack() {
        game.subscribe(ATTACK, m -> heard.add(m.target()));
        game.subscribe(DIED, m -> time.cancelTarget(m.target()));
        for (long orc = 1; orc <= 3; orc++) {
            bus.begin(ATTACK).to(orc).postEvery(time, 10);
        }
        bus.begin(DIED).to(1).post();
        bus.begin(DIED).to(2).postAfter(time, 9);

        time.advance(16, game);

        assertThat(heard).containsExactly(3L);
    }

    @Test
    void repeatingTimerIsSavedAndRestoredInMidPeriod() {
        draft(5).postEvery(time, 100);
        time.advance(130, game);
        Timeline.Pending saved = time.timers().get(0);

        use(builder());
        Inbox loaded = bus.openInbox("loaded");
        Timeline restored = bus.newTimeline();
        loaded.subscribe(Ping.TOPIC, m -> heard.add(m.get(Ping.N) + " at " + restored.now()));
        bus.beginCopy(saved.message()).postEvery(restored, saved.remaining(), saved.period());
        restored.advance(300, loaded);

        assertThat(heard).containsExactly("5 at 70", "5 at 170", "5 at 270");
    }

    @Test
    void workersThatAnswerEachOtherFinishBeforeTheGameQuits() throws Exception {
        bus.startWorker("left")
                .subscribe(Ping.TOPIC, m -> Pong.draft(bus, m.get(Ping.N)).post());
        bus.startWorker("right").subscribe(Pong.TOPIC, m -> {
            heard.add(m.get(Pong.N));
            if (m.get(Pong.N) < 199) {
                ping(m.get(Pong.N) + 1);
            }
        });
        ping(0);

        settle(game);
        bus.close();

        assertThat(heard).isEqualTo(upTo(200));
    }

    @Test
    void busSaysWhyAHandlerDidNotFire() {
        Scope menu = game.newScope("pause menu");
        menu.subscribe(HIT, note("menu"));
        menu.setEnabled(false);
        game.newScope("orc").subscribe(HIT, 4711, note("orc"));
        game.subscribeUnheard(m -> heard.add(m.target()));

        bus.begin(HIT).to(4712).post();
        game.drain();

        assertThat(heard).containsExactly(4712L);
        assertThat(bus.explain(HIT)).containsSubsequence("game", "pause menu", "disabled", "orc", "4711");
    }
}
