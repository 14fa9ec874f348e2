package io.tickbus.manual;

import static io.tickbus.manual.Messages.DIED;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.manual.Messages.Damage;
import org.junit.jupiter.api.Test;

class TimersAndControlTest extends Example {
    private static final Topic<Void> RESPAWN = Topic.named("unit.respawn");
    private static final Topic<Void> CLICK = Topic.named("mouse.click");

    private boolean menuIsOpen;

    @Test
    void timersFireAsTheGameAdvances() {
        main.subscribe(Damage.TOPIC, m -> log("burn at " + m.get(Damage.AMOUNT)));
        main.subscribe(RESPAWN, m -> log("respawn"));
        // @start region=timers
        Timeline frames = bus.newTimeline();
        bus.begin(RESPAWN).to(ORC).postAfter(frames, 90);
        long burn = bus.begin(Damage.TOPIC).to(PLAYER).set(Damage.AMOUNT, 2f).postEvery(frames, 40);

        for (int frame = 0; frame < 100; frame++) {
            frames.advance(1); // posts damage at 40 and 80, and the respawn at 90
            main.drain();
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

        micros.advance(Math.round(deltaSeconds * speed * 1e6)); // each frame; a speed of 0 pauses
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
        bus.begin(DIED).to(ORC).post();
        main.drain();

        assertThat(frames.pending()).isOne();
        assertThat(frames.remaining(other)).isOne();
    }

    @Test
    void menuTakesAClickBeforeTheWorld() {
        // @start region=priority
        main.subscribe(CLICK, m -> log("shoot"));

        Scope menu = main.newScope(10);
        menu.subscribe(CLICK, m -> {
            if (menuIsOpen) {
                log("choose");
                m.consume();
            }
        });
        // @end
        for (boolean open : new boolean[] {true, false}) {
            menuIsOpen = open;
            bus.post(CLICK);
            main.drain();
        }

        assertThat(log).containsExactly("choose", "shoot");
    }

    @Test
    void disabledScopeSkipsMessages() {
        // @start region=pause
        Scope world = main.newScope();
        world.subscribe(CLICK, m -> log("shoot"));

        world.setEnabled(false);
        bus.post(CLICK);
        main.drain(); // skipped, for good
        // @end
        assertThat(log).isEmpty();
        // @start region=pause

        world.setEnabled(true);
        bus.post(CLICK);
        main.drain(); // shoot
        // @end
        assertThat(log).containsExactly("shoot");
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
