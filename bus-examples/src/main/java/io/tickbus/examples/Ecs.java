package io.tickbus.examples;

import io.tickbus.Bus;
import io.tickbus.FloatField;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Topic;
import io.tickbus.TopicBatch;
import picocli.CommandLine.Command;

@Command(name = "ecs", description = "Typed messages in a small entity-component system.")
final class Ecs implements Runnable {
    private static final int ENTITIES = 16;

    interface Movement {
        Topic<Movement> TOPIC = Topic.named("ecs.movement");
        FloatField<Movement> X = TOPIC.floatField("x");
        FloatField<Movement> Y = TOPIC.floatField("y");
        FloatField<Movement> Z = TOPIC.floatField("z");
    }

    /** In degrees. */
    interface Rotation {
        Topic<Rotation> TOPIC = Topic.named("ecs.rotation");
        FloatField<Rotation> YAW = TOPIC.floatField("yaw");
        FloatField<Rotation> PITCH = TOPIC.floatField("pitch");
        FloatField<Rotation> ROLL = TOPIC.floatField("roll");
    }

    /** Where an entity is after a step. */
    interface Moved {
        Topic<Moved> TOPIC = Topic.named("ecs.moved");
        FloatField<Moved> X = TOPIC.floatField("x");
        FloatField<Moved> Y = TOPIC.floatField("y");
    }

    /** One three-part component for every entity, in arrays indexed by entity. */
    static final class Pool {
        final float[] x = new float[ENTITIES];
        final float[] y = new float[ENTITIES];
        final float[] z = new float[ENTITIES];

        void add(int entity, float dx, float dy, float dz) {
            x[entity] += dx;
            y[entity] += dy;
            z[entity] += dz;
        }

        String show(int entity) {
            return "(" + x[entity] + ", " + y[entity] + ", " + z[entity] + ")";
        }
    }

    record MovementSystem(Pool positions, Pool velocities, Pool angles, TopicBatch<Moved> moves) {
        void register(Scope scope) {
            scope.subscribe(Movement.TOPIC, this::onMovement);
            scope.subscribe(Rotation.TOPIC, this::onRotation);
        }

        void onMovement(Message<Movement> m) {
            int entity = (int) m.target();
            velocities.add(entity, m.get(Movement.X), m.get(Movement.Y), m.get(Movement.Z));
            System.out.println("MovementSystem: movement " + velocities.show(entity));
        }

        void onRotation(Message<Rotation> m) {
            int entity = (int) m.target();
            angles.add(entity, m.get(Rotation.YAW), m.get(Rotation.PITCH), m.get(Rotation.ROLL));
            System.out.println("MovementSystem: rotation " + angles.show(entity));
        }

        /** A system has many messages of one kind, so it writes them to a batch and posts them at once. */
        void update(float seconds) {
            for (int e = 0; e < positions.x.length; e++) {
                positions.add(e, velocities.x[e] * seconds, velocities.y[e] * seconds, velocities.z[e] * seconds);
                moves.add(e).set(Moved.X, positions.x[e]).set(Moved.Y, positions.y[e]);
            }
            moves.flush();
        }
    }

    /** It subscribes once and indexes its own array by the target, which is faster than a subscription for each entity. */
    static final class Radar {
        final float[] ranges = new float[ENTITIES];

        void onMoved(Message<Moved> m) {
            ranges[(int) m.target()] = (float) Math.hypot(m.get(Moved.X), m.get(Moved.Y));
        }
    }

    @Override
    public void run() {
        try (Bus bus = Bus.create()) {
            Inbox inbox = bus.openInbox("main");
            Pool positions = new Pool();
            MovementSystem system =
                    new MovementSystem(positions, new Pool(), new Pool(), bus.newBatch(Moved.TOPIC, ENTITIES));
            system.register(inbox);
            Radar radar = new Radar();
            inbox.subscribe(Moved.TOPIC, radar::onMoved);

            // The bus knows nothing of the ECS, so anything may listen.
            inbox.subscribe(Movement.TOPIC, m -> System.out.println("Camera: following entity " + m.target()));

            // Each message is built in place, in a draft that the bus reuses: nothing is allocated.
            int ship = 3;
            bus.begin(Movement.TOPIC)
                    .to(ship)
                    .set(Movement.X, 40f)
                    .set(Movement.Y, 0.2f)
                    .set(Movement.Z, 0f)
                    .post();
            bus.begin(Rotation.TOPIC).to(ship).set(Rotation.YAW, 20f).post(); // a field that is not set reads as zero

            inbox.drain();
            system.update(0.5f);
            System.out.println("Half a second later, entity " + ship + " is at " + positions.show(ship));
            System.out.println(
                    "Radar: " + inbox.drain() + " moves, and the ship is " + Math.round(radar.ranges[ship]) + " away");
        }
    }
}
