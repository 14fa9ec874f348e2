package io.tickbus.examples.arena.window;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import io.tickbus.examples.arena.game.Kind;
import io.tickbus.examples.arena.game.World;
import io.tickbus.examples.arena.window.Scene.Sprite;

/** Draws the world, back to front and one shape at a time. */
final class ScenePainter {
    private static final int GRID = 100;

    private ScenePainter() {}

    static void draw(Painter painter, Scene scene) {
        painter.asLight();
        floor(painter);
        for (World.Portal portal : World.PORTALS) {
            portal(painter, portal, scene.seconds);
        }
        haloes(painter, scene);
        trails(painter, scene);
        painter.asPaint();
        drones(painter, scene);
        painter.asLight();
        scene.sparks.draw(painter);
        if (scene.player().visible) {
            ship(painter, scene.player(), scene.aim);
        }
    }

    private static void floor(Painter painter) {
        painter.ink(Palette.LINE, 0.16f)
                .shape(Shape.GLOW, World.WIDTH / 2, World.HEIGHT / 2, World.WIDTH * 1.5f, World.HEIGHT * 1.5f, 0);
        for (int x = 0; x <= World.WIDTH; x += GRID) {
            painter.ink(Palette.LINE, x % World.WIDTH == 0 ? 0.8f : 0.09f).rectangle(x, 0, 1.2f, World.HEIGHT);
        }
        for (int y = 0; y <= World.HEIGHT; y += GRID) {
            painter.ink(Palette.LINE, y % World.HEIGHT == 0 ? 0.8f : 0.09f).rectangle(0, y, World.WIDTH, 1.2f);
        }
    }

    private static void portal(Painter painter, World.Portal portal, float seconds) {
        Color color = Palette.of(portal.swarm());
        painter.ink(color, 0.3f).shape(Shape.GLOW, portal.x(), portal.y(), 420);
        painter.ink(color, 0.85f).shape(Shape.RING, portal.x(), portal.y(), 84);
        float pulse = seconds * 0.5f % 1;
        painter.ink(color, 0.5f * (1 - pulse)).shape(Shape.RING, portal.x(), portal.y(), 84 + 90 * pulse);
        for (int i = 0; i < 3; i++) {
            float angle = seconds + i * MathUtils.PI2 / 3;
            painter.ink(color, 0.9f)
                    .shape(
                            Shape.DISC,
                            portal.x() + 50 * MathUtils.cos(angle),
                            portal.y() + 50 * MathUtils.sin(angle),
                            5);
        }
    }

    private static void haloes(Painter painter, Scene scene) {
        for (Sprite sprite : scene.sprites) {
            if (sprite.visible) {
                float strength = sprite.kind.isDrone() ? 0.13f + 0.2f * sprite.flash : 0.55f;
                painter.ink(Palette.of(sprite.kind), strength).shape(Shape.GLOW, sprite.x, sprite.y, 44);
            }
        }
    }

    private static void trails(Painter painter, Scene scene) {
        for (Sprite sprite : scene.sprites) {
            if (sprite.visible && sprite.kind == Kind.BULLET) {
                painter.ink(Palette.GOLD, 1).streak(sprite.x, sprite.y, 44, 7, sprite.heading);
                painter.ink(Color.WHITE, 1).streak(sprite.x, sprite.y, 20, 3.5f, sprite.heading);
            } else if (sprite.visible) {
                painter.ink(Palette.of(sprite.kind), 0.4f)
                        .streak(sprite.x, sprite.y, sprite.speed * 0.2f, 3.5f, sprite.heading);
            }
        }
    }

    private static void drones(Painter painter, Scene scene) {
        for (Sprite sprite : scene.sprites) {
            if (sprite.visible && sprite.kind.isDrone()) {
                painter.ink(Palette.of(sprite.kind), 1).shape(Shape.DART, sprite.x, sprite.y, 12, 10, sprite.heading);
                if (sprite.flash > 0) {
                    painter.ink(Color.WHITE, 0.8f * sprite.flash)
                            .shape(Shape.DART, sprite.x, sprite.y, 12, 10, sprite.heading);
                }
            }
        }
    }

    private static void ship(Painter painter, Sprite ship, float aim) {
        Color shield = ship.flash > 0 ? Palette.EMBER : Palette.GOLD;
        painter.ink(Palette.GOLD, 0.4f).shape(Shape.GLOW, ship.x, ship.y, 170);
        painter.ink(Palette.GOLD, 0.9f).streak(ship.x, ship.y, ship.speed * 0.35f, 13, ship.heading);
        painter.ink(shield, 0.55f + ship.flash).shape(Shape.RING, ship.x, ship.y, 54);
        painter.asPaint();
        painter.ink(Palette.NIGHT, 0.8f).shape(Shape.DART, ship.x, ship.y, 44, 44, aim);
        painter.ink(Palette.GOLD, 1).shape(Shape.DART, ship.x, ship.y, 35, 35, aim);
        painter.ink(Color.WHITE, 1).shape(Shape.DART, ship.x, ship.y, 20, 16, aim);
    }
}
