package io.tickbus.examples.arena.game;

import io.tickbus.Bus;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.TopicBatch;
import io.tickbus.examples.arena.game.Messages.Contact;
import io.tickbus.examples.arena.game.Messages.Died;
import io.tickbus.examples.arena.game.Messages.Moved;
import io.tickbus.examples.arena.game.Messages.Spawned;
import io.tickbus.examples.arena.game.Messages.Steer;
import io.tickbus.examples.arena.game.Messages.Thrust;
import io.tickbus.examples.arena.game.Messages.Tick;
import java.io.IOException;
import java.util.Arrays;

/** Moves and collides the bodies at each tick, and posts what came of it. Runs on the physics thread. */
final class Physics {
    private static final float PLAYER_SPEED = 300;
    private static final float BOUNCE = 1.6f;

    private static final class Body {
        final Kind kind;
        boolean present;
        float x;
        float y;
        float vx;
        float vy;
        float wantedVx;
        float wantedVy;

        Body(Kind kind) {
            this.kind = kind;
        }

        void move(float seconds) {
            float grip = Math.min(1, seconds * (kind.isDrone() ? 3.5f : kind == Kind.PLAYER ? 7 : 0));
            vx += (wantedVx - vx) * grip;
            vy += (wantedVy - vy) * grip;
            x = Math.max(kind.radius, Math.min(World.WIDTH - kind.radius, x + vx * seconds));
            y = Math.max(kind.radius, Math.min(World.HEIGHT - kind.radius, y + vy * seconds));
        }

        /** Only drones give way. */
        void push(float nx, float ny, float distance, float speed) {
            if (kind.isDrone()) {
                x += nx * distance;
                y += ny * distance;
                vx += nx * speed;
                vy += ny * speed;
            }
        }
    }

    private final Body[] bodies = new Body[World.ENTITIES];
    private final Grid grid = new Grid(this::collide);
    private final TopicBatch<Moved> moves;
    private final TopicBatch<Contact> contacts;

    Physics(Bus bus) {
        moves = bus.newBatch(Moved.TOPIC, 256);
        contacts = bus.newBatch(Contact.TOPIC, 256);
        Arrays.setAll(bodies, entity -> new Body(World.kindOf(entity)));
    }

    void attach(Scope scope) {
        scope.subscribe(Spawned.TOPIC, this::onSpawned);
        scope.subscribe(Died.TOPIC, m -> bodies[World.entityOf(m)].present = false);
        scope.subscribe(Steer.TOPIC, m -> want(World.entityOf(m), m.get(Steer.VX), m.get(Steer.VY)));
        scope.subscribe(Thrust.TOPIC, this::onThrust);
        scope.subscribe(Tick.TOPIC, m -> step(m.get(Tick.SECONDS)));
    }

    void keepIn(Memory memory) throws IOException {
        for (Body body : bodies) {
            body.present = memory.keep(body.present);
            body.x = memory.keep(body.x);
            body.y = memory.keep(body.y);
            body.vx = memory.keep(body.vx);
            body.vy = memory.keep(body.vy);
            body.wantedVx = memory.keep(body.wantedVx);
            body.wantedVy = memory.keep(body.wantedVy);
        }
    }

    private void onSpawned(Message<Spawned> m) {
        Body body = bodies[World.entityOf(m)];
        body.present = true;
        body.x = m.get(Spawned.X);
        body.y = m.get(Spawned.Y);
        body.vx = m.get(Spawned.VX);
        body.vy = m.get(Spawned.VY);
    }

    private void onThrust(Message<Thrust> m) {
        float gain = PLAYER_SPEED / Math.max(1, World.length(m.get(Thrust.X), m.get(Thrust.Y)));
        want(World.PLAYER, m.get(Thrust.X) * gain, m.get(Thrust.Y) * gain);
    }

    private void want(int entity, float vx, float vy) {
        bodies[entity].wantedVx = vx;
        bodies[entity].wantedVy = vy;
    }

    private void step(float seconds) {
        grid.clear();
        for (int entity = 0; entity < bodies.length; entity++) {
            Body body = bodies[entity];
            if (body.present) {
                body.move(seconds);
                moves.add(entity)
                        .set(Moved.X, body.x)
                        .set(Moved.Y, body.y)
                        .set(Moved.VX, body.vx)
                        .set(Moved.VY, body.vy);
                grid.add(entity, body.x, body.y);
            }
        }
        moves.flush();
        contacts.flush();
    }

    private void collide(int entity, int other) {
        Body a = bodies[entity];
        Body b = bodies[other];
        float distance = World.length(a.x - b.x, a.y - b.y);
        float overlap = a.kind.radius + b.kind.radius - distance;
        if (!(overlap > 0 && distance > 0 && a.present && b.present)) {
            return;
        }
        float nx = (a.x - b.x) / distance;
        float ny = (a.y - b.y) / distance;
        float closing = (b.vx - a.vx) * nx + (b.vy - a.vy) * ny;
        float impulse = 0;
        // Bullets have the highest IDs and enter the grid last, so only the first of a pair can be one.
        if (a.kind.fights(b.kind) && (closing > 0 || a.kind == Kind.BULLET)) {
            contacts.add(entity).set(Contact.OTHER, other);
            a.present = a.kind != Kind.BULLET;
            impulse = Math.max(0, closing) * BOUNCE / 2;
        }
        a.push(nx, ny, overlap / 2, impulse);
        b.push(-nx, -ny, overlap / 2, impulse);
    }
}
