package io.tickbus.examples.arena.game;

import static io.tickbus.examples.arena.game.World.MILLISECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.examples.arena.game.Messages.Cause;
import io.tickbus.examples.arena.game.Messages.Damage;
import io.tickbus.examples.arena.game.Messages.Died;
import io.tickbus.examples.arena.game.Messages.Hurt;
import io.tickbus.examples.arena.game.Messages.Spawned;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FighterTest {
    private final Bus bus = Bus.create();
    private final Inbox inbox = bus.openInbox("test");
    private final Timeline timeline = bus.newTimeline();
    private final List<String> events = new ArrayList<>();

    @BeforeEach
    void spawn() {
        new Fighter(World.PLAYER, bus, timeline, new SplittableRandom(1), new Blow(bus, inbox)).attach(inbox);
        inbox.subscribe(Spawned.TOPIC, m -> events.add("spawned"));
        inbox.subscribe(Hurt.TOPIC, m -> events.add("health " + m.get(Hurt.HEALTH)));
        inbox.subscribe(Died.TOPIC, m -> events.add("died"));
        assertThat(after(0)).containsExactly("spawned");
    }

    @AfterEach
    void close() {
        bus.close();
    }

    @Test
    void fireBurnsFourTimesEvenWhenTimeJumps() {
        damage(10, Cause.FIRE);

        assertThat(after(299)).containsExactly("health 90.0");
        assertThat(after(1)).containsExactly("health 88.5");
        assertThat(after(5000)).containsExactly("health 87.0", "health 85.5", "health 84.0");
        assertThat(timeline.pending()).isZero();
    }

    @Test
    void theDeadFeelNothingAndComeBackWhole() {
        damage(10, Cause.FIRE);
        damage(500, Cause.RAM);
        damage(1, Cause.FIRE);

        assertThat(after(1499)).containsExactly("health 90.0", "health 0.0", "died");
        assertThat(after(1501)).containsExactly("spawned");
        damage(1, Cause.RAM);
        assertThat(after(5000)).containsExactly("health 99.0");
    }

    @Test
    void theShieldStopsEveryBlowInTheFirstSecond() {
        new Armour(timeline).attach(inbox);
        bus.begin(Messages.RESPAWN).to(World.PLAYER).post();
        assertThat(after(999)).containsExactly("spawned");

        damage(10, Cause.FIRE);
        assertThat(after(1)).isEmpty();
        damage(10, Cause.RAM);
        assertThat(after(5000)).containsExactly("health 90.0");
    }

    @Test
    void platingHalvesWhatRamsTheDuskSwarm() {
        new Armour(timeline).attach(inbox);
        Blow blow = new Blow(bus, inbox);
        int tide = 1;
        int dusk = 2;

        assertThat(blow.reaching(dusk, 8, Cause.RAM)).isEqualTo(4);
        assertThat(blow.reaching(dusk, 8, Cause.SHOT)).isEqualTo(8);
        assertThat(blow.reaching(tide, 8, Cause.RAM)).isEqualTo(8);
    }

    private void damage(float amount, Cause cause) {
        bus.begin(Damage.TOPIC)
                .to(World.PLAYER)
                .set(Damage.AMOUNT, amount)
                .set(Damage.CAUSE, cause)
                .post();
        inbox.drain();
    }

    private List<String> after(long milliseconds) {
        timeline.advance(milliseconds * MILLISECOND, inbox);
        List<String> seen = List.copyOf(events);
        events.clear();
        return seen;
    }
}
