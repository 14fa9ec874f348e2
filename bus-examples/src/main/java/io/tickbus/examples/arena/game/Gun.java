package io.tickbus.examples.arena.game;

import static io.tickbus.examples.arena.game.World.MILLISECOND;
import static io.tickbus.examples.arena.game.World.PLAYER;

import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.examples.arena.game.Messages.Died;
import io.tickbus.examples.arena.game.Messages.Moved;
import io.tickbus.examples.arena.game.Messages.Spawned;
import io.tickbus.examples.arena.game.Messages.Trigger;
import java.io.IOException;

/** The player's gun: a fan of three bullets whenever the trigger is held and it has reloaded. */
final class Gun {
    private static final long RELOAD = 90 * MILLISECOND;
    private static final long BULLET_LIFE = 750 * MILLISECOND;
    private static final float BULLET_SPEED = 680;
    private static final float FAN = 0.11f;

    private final Publisher bus;
    private final Timeline timeline;
    private boolean alive;
    private boolean firing;
    private boolean loaded = true;
    private float angle;
    private float x;
    private float y;
    private int nextBullet;

    Gun(Publisher bus, Timeline timeline) {
        this.bus = bus;
        this.timeline = timeline;
    }

    void attach(Scope scope) {
        scope.subscribe(Trigger.TOPIC, m -> {
            firing = m.get(Trigger.FIRING);
            angle = m.get(Trigger.ANGLE);
            fireIfReady();
        });
        scope.subscribe(Moved.TOPIC, PLAYER, m -> {
            alive = true;
            x = m.get(Moved.X);
            y = m.get(Moved.Y);
            fireIfReady();
        });
        scope.subscribe(Died.TOPIC, PLAYER, m -> alive = false);
        scope.subscribe(Messages.RELOADED, m -> {
            loaded = true;
            fireIfReady();
        });
    }

    void keepIn(Memory memory) throws IOException {
        alive = memory.keep(alive);
        firing = memory.keep(firing);
        loaded = memory.keep(loaded);
        angle = memory.keep(angle);
        x = memory.keep(x);
        y = memory.keep(y);
        nextBullet = memory.keep(nextBullet);
    }

    private void fireIfReady() {
        if (alive && firing && loaded) {
            loaded = false;
            bus.begin(Messages.RELOADED).postAfter(timeline, RELOAD);
            for (int barrel = -1; barrel <= 1; barrel++) {
                launch((float) Sines.cos(angle + barrel * FAN), (float) Sines.sin(angle + barrel * FAN));
            }
        }
    }

    private void launch(float dx, float dy) {
        int bullet = World.FIRST_BULLET + nextBullet;
        nextBullet = (nextBullet + 1) % World.BULLETS;
        bus.begin(Spawned.TOPIC)
                .to(bullet)
                .set(Spawned.X, x + dx * Kind.PLAYER.radius)
                .set(Spawned.Y, y + dy * Kind.PLAYER.radius)
                .set(Spawned.VX, dx * BULLET_SPEED)
                .set(Spawned.VY, dy * BULLET_SPEED)
                .post();
        bus.begin(Died.TOPIC).to(bullet).postAfter(timeline, BULLET_LIFE);
    }
}
