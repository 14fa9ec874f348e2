package io.tickbus.manual;

import static io.tickbus.manual.Messages.DIED;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.manual.Messages.Damage;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimersAndControlTest extends Example {
    private static final Topic<Void> RESPAWN = Topic.named("unit.respawn");
    private static final Topic<Void> RELOADED = Topic.named("gun.reloaded");
    private static final Topic<Void> CLICK = Topic.named("mouse.click");

    @Test
    void timersFireAsTheGameAdvances() {
        main.subscribe(Damage.TOPIC, m -> log("burn at " + m.get(Damage.AMOUNT)));
        main.subscribe(RESPAWN, m -> log("respawn"));
        // @start region=timers
        Timeline frames = bus.newTimeline();
        bus.begin(RESPAWN).to(ORC).postAfter(frames, 90);
        long burn = bus.begin(Damage.TOPIC).to(PLAYER).set(Damage.AMOUNT, 2f).postEvery(frames, 40);

        for (int frame = 0; frame < 100; frame++) {
            frames.advance(1, main); // drains; damage comes at 40 and 80, and the respawn at 90
        }
        long next = frames.remaining(burn); // 20
        frames.cancel(burn);
        // @end
        assertThat(log).containsExactly("burn at 2.0", "burn at 2.0", "respawn");
        assertThat(next).isEqualTo(20);
        assertThat(frames.pending()).isZero();
    }

    @Test
    void scaledTimeSlowsTimers() {
        float deltaSeconds = 1;
        float speed = 0.25f;
        // @start region=scaled-time
        Timeline micros = bus.newTimeline();
        long respawn = bus.begin(RESPAWN).to(ORC).postAfter(micros, 3_000_000);

        micros.advance(Math.round(deltaSeconds * speed * 1e6), main); // each frame; a speed of 0 pauses
        // @end
        assertThat(micros.remaining(respawn)).isEqualTo(2_750_000);
    }

    @Test
    void deathCancelsAnEntitysTimers() {
        Timeline frames = bus.newTimeline();
        bus.begin(Damage.TOPIC).to(ORC).postEvery(frames, 1);
        long other = bus.begin(Damage.TOPIC).to(PLAYER).postEvery(frames, 1);
        // @start region=cancel-target
        main.subscribe(DIED, m -> frames.cancelTarget(m.target()));
        // @end
        main.subscribe(Damage.TOPIC, ORC, m -> log("the dead orc burns"));
        bus.begin(DIED).to(ORC).post();
        frames.advance(1, main);

        assertThat(log).isEmpty();
        assertThat(frames.pending()).isOne();
        assertThat(frames.remaining(other)).isOne();
    }

    @Test
    void aCooldownKeepsItsPaceOverLongFrames() {
        Timeline millis = bus.newTimeline();
        // @start region=cooldown
        main.subscribe(RELOADED, m -> {
            log("fire at " + millis.now());
            bus.begin(RELOADED).postAfter(millis, 70);
        });
        bus.post(RELOADED);

        millis.advance(100, main); // fire at 0, fire at 70
        millis.advance(120, main); // fire at 140, fire at 210
        // @end
        assertThat(log).containsExactly("fire at 0", "fire at 70", "fire at 140", "fire at 210");
    }

    @Test
    void listedTimersGoOnInAnotherTimeline() {
        Timeline frames = bus.newTimeline();
        Timeline loaded = bus.newTimeline();
        bus.begin(RESPAWN).to(ORC).postAfter(frames, 35);
        bus.begin(RELOADED).postEvery(frames, 20);
        frames.advance(25, main);
        // @start region=list-timers
        List<Timeline.Pending> saved = frames.timers();

        for (Timeline.Pending timer : saved) {
            if (timer.period() == 0) {
                bus.beginCopy(timer.message()).postAfter(loaded, timer.remaining());
            } else {
                bus.beginCopy(timer.message()).postEvery(loaded, timer.remaining(), timer.period());
            }
        }
        // @end
        main.subscribeAll(m -> log(loaded.now() + " " + m));
        loaded.advance(40, main);

        assertThat(log).containsExactly("10 unit.respawn{to=8}", "15 gun.reloaded{}", "35 gun.reloaded{}");
    }

    @Test
    void pausedScopeKeepsMessagesAndDisabledOneSkipsThem() {
        // @start region=pause
        Scope world = main.newScope("world");
        world.subscribe(CLICK, m -> log("shoot"));

        world.pause();
        bus.post(CLICK);
        main.drain(); // kept
        // @end
        assertThat(log).isEmpty();
        // @start region=pause

        world.resume();
        main.drain(); // shoot
        // @end
        world.setEnabled(false);
        bus.post(CLICK);
        main.drain();
        world.setEnabled(true);
        main.drain();

        assertThat(log).containsExactly("shoot");
    }

    // @start region=restart
    void startLevel() {
        Scope level = main.newScopeFromNow();
        level.subscribe(Damage.TOPIC, m -> log("hurt by " + m.get(Damage.AMOUNT)));
        level.subscribe(DIED, PLAYER, m -> {
            level.close();
            startLevel(); // it does not hear the damage that is still queued
        });
    }
    // @end

    @Test
    void aRestartedLevelHearsNothingOfTheOldOne() {
        startLevel();
        bus.begin(DIED).to(PLAYER).post();
        bus.begin(Damage.TOPIC).set(Damage.AMOUNT, 1f).post();
        main.drain();
        bus.begin(Damage.TOPIC).set(Damage.AMOUNT, 2f).post();
        main.drain();

        assertThat(log).containsExactly("hurt by 2.0");
    }

    @Test
    void closingALevelEndsWhatItOwns() {
        AutoCloseable textures = () -> log("textures freed");
        // @start region=own
        Scope level = main.newScope();
        level.own(textures); // any AutoCloseable
        Timeline frames = level.own(bus.newTimeline());
        level.subscribe(DIED, m -> bus.begin(RESPAWN).to(m.target()).postAfter(frames, 90));
        // @end
        bus.begin(DIED).to(ORC).post();
        main.drain();
        assertThat(frames.pending()).isOne();
        // @start region=own

        level.close(); // the subscription, then the timeline, then the textures
        // @end
        bus.begin(DIED).to(ORC).post();
        main.drain();

        assertThat(frames.pending()).isZero();
        assertThat(log).containsExactly("textures freed");
    }
}
