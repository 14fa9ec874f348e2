package io.tickbus.examples.arena.game;

import static io.tickbus.examples.arena.game.World.ENTITIES;
import static io.tickbus.examples.arena.game.World.PLAYER;

import io.tickbus.Bus;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.TopicBatch;
import io.tickbus.examples.arena.game.Messages.Died;
import io.tickbus.examples.arena.game.Messages.Moved;
import io.tickbus.examples.arena.game.Messages.Steer;
import io.tickbus.examples.arena.game.Messages.Tick;
import java.io.IOException;

/** Steers each drone to its place in the shoal, or at the player who comes too near. Runs on the AI thread. */
final class Ai {
    /** A drone thinks on one tick in this many. */
    private static final int TURNS = 8;

    private static final float TOP_SPEED = 210;
    private static final float SIGHT = 110;
    private static final float LOOK_AHEAD_SECONDS = 0.6f;

    private final float[] x = new float[ENTITIES];
    private final float[] y = new float[ENTITIES];
    private final boolean[] seen = new boolean[ENTITIES];
    private final TopicBatch<Steer> out;
    private int turn;

    Ai(Bus bus) {
        out = bus.newBatch(Steer.TOPIC, 64);
    }

    void attach(Scope scope) {
        scope.subscribe(Moved.TOPIC, this::onMoved);
        scope.subscribe(Died.TOPIC, m -> seen[World.entityOf(m)] = false);
        scope.subscribe(Tick.TOPIC, m -> think(m.get(Tick.NOW) / 1e6));
    }

    void keepIn(Memory memory) throws IOException {
        turn = memory.keep(turn);
        for (int entity = 0; entity < ENTITIES; entity++) {
            x[entity] = memory.keep(x[entity]);
            y[entity] = memory.keep(y[entity]);
            seen[entity] = memory.keep(seen[entity]);
        }
    }

    private void onMoved(Message<Moved> m) {
        int entity = World.entityOf(m);
        x[entity] = m.get(Moved.X);
        y[entity] = m.get(Moved.Y);
        seen[entity] = true;
    }

    private void think(double now) {
        turn = (turn + 1) % TURNS;
        for (int drone = 1 + turn; drone <= World.DRONES; drone += TURNS) {
            if (!seen[drone]) {
                continue;
            }
            if (seen[PLAYER] && World.length(x[PLAYER] - x[drone], y[PLAYER] - y[drone]) < SIGHT) {
                steer(drone, x[PLAYER], y[PLAYER]);
            } else {
                double soon = now + LOOK_AHEAD_SECONDS;
                steer(drone, Formation.x(drone, soon), Formation.y(drone, soon));
            }
        }
        out.flush();
    }

    private void steer(int drone, float goalX, float goalY) {
        float dx = goalX - x[drone];
        float dy = goalY - y[drone];
        float gain = Math.min(1 / LOOK_AHEAD_SECONDS, TOP_SPEED / World.length(dx, dy));
        out.add(drone).set(Steer.VX, dx * gain).set(Steer.VY, dy * gain);
    }
}
