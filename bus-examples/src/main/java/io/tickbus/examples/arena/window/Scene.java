package io.tickbus.examples.arena.window;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.examples.arena.game.Kind;
import io.tickbus.examples.arena.game.Messages.Cause;
import io.tickbus.examples.arena.game.Messages.Died;
import io.tickbus.examples.arena.game.Messages.Hurt;
import io.tickbus.examples.arena.game.Messages.LevelStarted;
import io.tickbus.examples.arena.game.Messages.Moved;
import io.tickbus.examples.arena.game.Messages.Spawned;
import io.tickbus.examples.arena.game.Messages.Tick;
import io.tickbus.examples.arena.game.Messages.Trigger;
import io.tickbus.examples.arena.game.World;
import io.tickbus.examples.arena.ui.Ui;
import java.util.Arrays;

/** The world as it is to be drawn. It is built from messages alone, so it shares nothing with the physics thread. */
final class Scene {
    /** World units to a unit of the UI. */
    private static final float ZOOM = 1.15f;

    static final class Sprite {
        final Kind kind;
        boolean visible;
        float x;
        float y;
        float heading;
        float speed;
        /** From 1 at a blow down to 0. */
        float flash;

        Sprite(Kind kind) {
            this.kind = kind;
        }
    }

    final Sprite[] sprites = new Sprite[World.ENTITIES];
    final Sparks sparks = new Sparks();
    float seconds;
    float aim;

    private final Matrix4 projection = new Matrix4();
    private float cameraX = World.WIDTH / 2;
    private float cameraY = World.HEIGHT / 2;

    Scene() {
        Arrays.setAll(sprites, entity -> new Sprite(World.kindOf(entity)));
    }

    void attach(Scope scope) {
        scope.subscribe(LevelStarted.TOPIC, m -> clear());
        scope.subscribe(Spawned.TOPIC, this::onSpawned);
        scope.subscribe(Moved.TOPIC, this::onMoved);
        scope.subscribe(Hurt.TOPIC, this::onHurt);
        scope.subscribe(Died.TOPIC, this::onDied);
        scope.subscribe(Trigger.TOPIC, m -> aim = m.get(Trigger.ANGLE));
        scope.subscribe(Tick.TOPIC, m -> advance(m.get(Tick.SECONDS)));
    }

    Sprite player() {
        return sprites[World.PLAYER];
    }

    Matrix4 projection() {
        return projection.setToOrtho2D(worldX(0), worldY(0), Ui.WIDTH * ZOOM, Ui.HEIGHT * ZOOM);
    }

    /** From the player's ship to a point of the UI. */
    float bearingTo(float uiX, float uiY) {
        return MathUtils.atan2(worldY(uiY) - player().y, worldX(uiX) - player().x);
    }

    private float worldX(float uiX) {
        return cameraX + (uiX - Ui.WIDTH / 2f) * ZOOM;
    }

    private float worldY(float uiY) {
        return cameraY + (uiY - Ui.HEIGHT / 2f) * ZOOM;
    }

    private void clear() {
        sparks.clear();
        hideAll();
        cameraX = World.WIDTH / 2;
        cameraY = World.HEIGHT / 2;
    }

    void hideAll() {
        for (Sprite sprite : sprites) {
            sprite.visible = false;
        }
    }

    private void onSpawned(Message<Spawned> m) {
        Sprite sprite = sprites[World.entityOf(m)];
        place(sprite, m.get(Spawned.X), m.get(Spawned.Y), m.get(Spawned.VX), m.get(Spawned.VY));
        sprite.visible = true;
        sprite.flash = 0;
        if (sprite.kind == Kind.PLAYER) {
            sparks.wave(sprite.x, sprite.y, Palette.GOLD, 90);
        }
    }

    private void onMoved(Message<Moved> m) {
        Sprite sprite = sprites[World.entityOf(m)];
        place(sprite, m.get(Moved.X), m.get(Moved.Y), m.get(Moved.VX), m.get(Moved.VY));
        sprite.visible = true; // a watcher may have joined after it spawned
    }

    private static void place(Sprite sprite, float x, float y, float vx, float vy) {
        sprite.x = x;
        sprite.y = y;
        sprite.heading = MathUtils.atan2(vy, vx);
        sprite.speed = (float) Math.sqrt(vx * vx + vy * vy);
    }

    private void onHurt(Message<Hurt> m) {
        Sprite sprite = sprites[World.entityOf(m)];
        sprite.flash = 1;
        if (m.get(Hurt.CAUSE) == Cause.FIRE) {
            sparks.burst(sprite.x, sprite.y, Palette.EMBER, 1, 14);
        }
    }

    private void onDied(Message<Died> m) {
        Sprite sprite = sprites[World.entityOf(m)];
        sprite.visible = false;
        if (sprite.kind == Kind.PLAYER) {
            sparks.burst(sprite.x, sprite.y, Palette.GOLD, 90, 220);
            sparks.wave(sprite.x, sprite.y, Palette.GOLD, 200);
        } else if (sprite.kind.isDrone()) {
            boolean byPlayer = m.get(Died.BY) == World.PLAYER;
            sparks.burst(sprite.x, sprite.y, Palette.of(sprite.kind), byPlayer ? 9 : 3, byPlayer ? 60 : 30);
            if (byPlayer) {
                sparks.wave(sprite.x, sprite.y, Palette.GOLD, 30);
            }
        }
    }

    /** By game time, so that sparks and camera pause and slow down with everything else. */
    private void advance(float step) {
        seconds += step;
        sparks.advance(step);
        for (Sprite sprite : sprites) {
            sprite.flash = Math.max(0, sprite.flash - step * 7);
        }
        if (player().visible) {
            float pull = MathUtils.clamp(step * 4, 0, 1);
            cameraX += (World.WIDTH / 2 + (player().x - World.WIDTH / 2) * 0.65f - cameraX) * pull;
            cameraY += (World.HEIGHT / 2 + (player().y - World.HEIGHT / 2) * 0.65f - cameraY) * pull;
        }
    }
}
