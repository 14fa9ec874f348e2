package io.tickbus.examples.arena.game;

import io.tickbus.Message;
import java.util.List;

/** The facts that never change, and so need no message: the map, and what each entity ID stands for. */
public final class World {
    public static final float WIDTH = 2000;
    public static final float HEIGHT = 1200;

    public static final int PLAYER = 0;
    public static final int DRONES = 2400;
    static final int FIRST_BULLET = DRONES + 1;
    static final int BULLETS = 64;
    public static final int ENTITIES = FIRST_BULLET + BULLETS;

    /** Timelines count microseconds of game time. */
    static final long MILLISECOND = 1000;

    /** Where a swarm's fallen come back. */
    public record Portal(Kind swarm, float x, float y) {}

    public static final List<Portal> PORTALS = List.of(
            new Portal(Kind.EMBER, 520, 370), new Portal(Kind.TIDE, 1380, 330), new Portal(Kind.DUSK, 930, 900));

    private World() {}

    public static Kind kindOf(int entity) {
        if (entity == PLAYER) {
            return Kind.PLAYER;
        }
        return entity < FIRST_BULLET ? portalOf(entity).swarm() : Kind.BULLET;
    }

    /** The message's target as an array index. It is checked, since the console can post any target. */
    public static int entityOf(Message<?> message) {
        long target = message.target();
        if (target < 0 || target >= ENTITIES) {
            throw new IllegalArgumentException("no entity " + target + "; IDs run from 0 to " + (ENTITIES - 1));
        }
        return (int) target;
    }

    static Portal portalOf(int drone) {
        return PORTALS.get(drone % PORTALS.size());
    }

    static float length(float x, float y) {
        return (float) Math.sqrt(x * x + y * y);
    }
}
