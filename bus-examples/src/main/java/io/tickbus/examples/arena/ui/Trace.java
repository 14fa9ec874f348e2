package io.tickbus.examples.arena.ui;

import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.examples.arena.game.Kind;
import io.tickbus.examples.arena.game.Messages.Hurt;
import io.tickbus.examples.arena.game.Messages.LevelStarted;
import io.tickbus.examples.arena.game.Messages.Moved;
import io.tickbus.examples.arena.game.Messages.SetSpeed;
import io.tickbus.examples.arena.game.Messages.Spawned;
import io.tickbus.examples.arena.game.Messages.Tick;
import io.tickbus.examples.arena.game.World;
import java.util.function.Consumer;

/** Tells in words what the game did about the player's input. It reports effects, never the keys themselves. */
public final class Trace {
    private static final float STRIDE = 100;

    private final Consumer<String> out;
    private long now;
    private float x;
    private float y;

    public Trace(Consumer<String> out) {
        this.out = out;
    }

    public void attach(Scope scope) {
        scope.subscribe(Tick.TOPIC, m -> now = m.get(Tick.NOW));
        scope.subscribe(LevelStarted.TOPIC, m -> {
            now = 0;
            say("level " + m.get(LevelStarted.NUMBER) + " started");
        });
        scope.subscribe(SetSpeed.TOPIC, m -> say("speed " + m.get(SetSpeed.SPEED)));
        scope.subscribe(Spawned.TOPIC, this::onSpawned);
        scope.subscribe(Moved.TOPIC, World.PLAYER, this::onPlayerMoved);
        scope.subscribe(Hurt.TOPIC, m -> {
            if (m.get(Hurt.CAUSE) == null) { // only typed damage has no cause
                say("entity " + m.target() + " lost " + m.get(Hurt.AMOUNT) + " health, leaving " + m.get(Hurt.HEALTH));
            }
        });
        scope.subscribe(Console.PRINTED, m -> say("console: " + m.value().text()));
    }

    private void onSpawned(Message<Spawned> m) {
        Kind kind = World.kindOf(World.entityOf(m));
        if (kind == Kind.BULLET) {
            say("bullet " + m.target() + " fired");
        } else if (kind == Kind.PLAYER) {
            x = m.get(Spawned.X);
            y = m.get(Spawned.Y);
        }
    }

    private void onPlayerMoved(Message<Moved> m) {
        float dx = m.get(Moved.X) - x;
        float dy = m.get(Moved.Y) - y;
        if (Math.hypot(dx, dy) >= STRIDE) {
            say("player flew "
                    + (Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : (dy > 0 ? "up" : "down")));
            x += dx;
            y += dy;
        }
    }

    private void say(String text) {
        out.accept("[" + now / 1000 + " ms] " + text);
    }
}
