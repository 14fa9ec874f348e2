package io.tickbus.examples.arena.game;

import static io.tickbus.examples.arena.game.World.MILLISECOND;

import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.examples.arena.game.Messages.Burn;
import io.tickbus.examples.arena.game.Messages.Cause;
import io.tickbus.examples.arena.game.Messages.Damage;
import io.tickbus.examples.arena.game.Messages.Died;
import io.tickbus.examples.arena.game.Messages.Health;
import io.tickbus.examples.arena.game.Messages.Hurt;
import io.tickbus.examples.arena.game.Messages.Spawned;
import java.io.IOException;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The life of the player or of one drone: it spawns, is hurt, burns, dies and comes back. */
final class Fighter {
    private static final int BURN_PULSES = 4;
    private static final float BURN_DAMAGE = 1.5f;
    private static final long BURN_PERIOD = 300 * MILLISECOND;
    private static final long RESPAWN_DELAY = 1500 * MILLISECOND;

    private final int id;
    private final Publisher bus;
    private final Timeline timeline;
    private final RandomGenerator random;
    private final Blow blow;
    private float health;
    private boolean veteran;
    private int pulsesLeft;
    private long fire;

    Fighter(int id, Publisher bus, Timeline timeline, RandomGenerator random, Blow blow) {
        this.id = id;
        this.bus = bus;
        this.timeline = timeline;
        this.random = random;
        this.blow = blow;
    }

    /** Subscribes by target, so it hears nothing about the other fighters. */
    void attach(Scope scope) {
        scope.subscribe(Messages.RESPAWN, id, m -> spawn());
        scope.subscribe(Damage.TOPIC, id, this::onDamage);
        scope.subscribe(Burn.TOPIC, id, this::onBurn);
        respawnAfter(0);
    }

    void keepIn(Memory memory) throws IOException {
        health = memory.keep(health);
        veteran = memory.keep(veteran);
        pulsesLeft = memory.keep(pulsesLeft);
        fire = memory.keep(fire); // a checkpoint keeps the IDs of timers
    }

    private void respawnAfter(long delay) {
        bus.begin(Messages.RESPAWN).to(id).postAfter(timeline, delay);
    }

    private void spawn() {
        setHealth(World.kindOf(id).fullHealth());
        if (id == World.PLAYER) {
            appearAt(World.WIDTH / 2, World.HEIGHT / 2);
        } else if (veteran) {
            World.Portal portal = World.portalOf(id);
            appearAt(portal.x() + random.nextFloat(-20, 20), portal.y() + random.nextFloat(-20, 20));
        } else {
            appearAt(Formation.x(id, 0), Formation.y(id, 0));
        }
        veteran = true;
    }

    private void appearAt(float x, float y) {
        bus.begin(Spawned.TOPIC).to(id).set(Spawned.X, x).set(Spawned.Y, y).post();
    }

    private void onDamage(Message<Damage> m) {
        int by = m.get(Damage.BY);
        Cause cause = m.get(Damage.CAUSE);
        float amount = blow.reaching(id, m.get(Damage.AMOUNT), cause);
        if (amount == 0) {
            return;
        }
        hurt(amount, cause, by);
        if (cause == Cause.FIRE && health > 0) {
            if (pulsesLeft == 0) {
                fire = bus.begin(Burn.TOPIC).to(id).set(Burn.BY, by).postEvery(timeline, BURN_PERIOD);
            }
            pulsesLeft = BURN_PULSES;
        }
    }

    private void onBurn(Message<Burn> m) {
        if (--pulsesLeft <= 0) {
            stopBurning();
        }
        hurt(BURN_DAMAGE, Cause.FIRE, m.get(Burn.BY));
    }

    private void stopBurning() {
        pulsesLeft = 0;
        timeline.cancel(fire);
    }

    private void setHealth(float left) {
        health = left;
        if (id == World.PLAYER) {
            bus.begin(Health.TOPIC).set(Health.LEFT, left).retain().post();
        }
    }

    private void hurt(float amount, @Nullable Cause cause, int by) {
        if (health == 0) {
            return;
        }
        setHealth(Math.max(0, health - amount));
        bus.begin(Hurt.TOPIC)
                .to(id)
                .set(Hurt.AMOUNT, amount)
                .set(Hurt.HEALTH, health)
                .set(Hurt.CAUSE, cause)
                .post();
        if (health == 0) {
            stopBurning();
            bus.begin(Died.TOPIC).to(id).set(Died.BY, by).post();
            respawnAfter(RESPAWN_DELAY + random.nextLong(RESPAWN_DELAY));
        }
    }
}
