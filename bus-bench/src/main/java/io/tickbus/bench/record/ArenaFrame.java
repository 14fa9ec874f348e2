package io.tickbus.bench.record;

import static io.tickbus.bench.Payload.x;
import static io.tickbus.bench.Payload.y;
import static io.tickbus.bench.Payload.z;

import io.tickbus.Bus;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.Topic;
import io.tickbus.bench.Checksum;
import java.util.stream.IntStream;

/** The arena's three commonest kinds of message, in the numbers of its average frame, with a handler for each. */
final class ArenaFrame {
    static final int MOVES = 1920;
    static final int STEERS = 240;
    static final int BLOWS = 100;
    static final int MESSAGES = MOVES + STEERS + BLOWS;

    /** Each frame steers a tenth of the drones, and blows land far apart. */
    private static final int STEER_STRIDE = 10;

    private static final int BLOW_STRIDE = 1021;
    private static final int DRONES = 2400;

    enum Cause {
        RAM,
        SHOT,
        FIRE
    }

    interface Moved {
        Topic<Moved> TOPIC = Topic.named("physics.moved");
        FloatField<Moved> X = TOPIC.floatField("x");
        FloatField<Moved> Y = TOPIC.floatField("y");
        FloatField<Moved> VX = TOPIC.floatField("vx");
        FloatField<Moved> VY = TOPIC.floatField("vy");
    }

    interface Steer {
        Topic<Steer> TOPIC = Topic.named("ai.steer");
        FloatField<Steer> VX = TOPIC.floatField("vx");
        FloatField<Steer> VY = TOPIC.floatField("vy");
    }

    interface Damage {
        Topic<Damage> TOPIC = Topic.named("combat.damage");
        FloatField<Damage> AMOUNT = TOPIC.floatField("amount");
        EnumField<Damage, Cause> CAUSE = TOPIC.enumField("cause", Cause.class);
        IntField<Damage> BY = TOPIC.intField("by");
    }

    long sum;

    void listen(Inbox inbox) {
        inbox.subscribe(
                Moved.TOPIC,
                m -> sum += Checksum.of(m.target(), m.get(Moved.X), m.get(Moved.Y), m.get(Moved.VX) + m.get(Moved.VY)));
        inbox.subscribe(Steer.TOPIC, m -> sum += Checksum.of(m.target(), m.get(Steer.VX), m.get(Steer.VY), 0));
        inbox.subscribe(
                Damage.TOPIC,
                m -> sum += m.get(Damage.CAUSE) == Cause.SHOT
                        ? Checksum.of(m.target() + m.get(Damage.BY), m.get(Damage.AMOUNT), 0, 0)
                        : 0);
    }

    static void post(Bus bus) {
        for (int drone = 0; drone < MOVES; drone++) {
            bus.begin(Moved.TOPIC)
                    .to(drone)
                    .set(Moved.X, x(drone))
                    .set(Moved.Y, y(drone))
                    .set(Moved.VX, z(drone))
                    .set(Moved.VY, 1)
                    .post();
        }
        for (int drone = 0; drone < STEERS * STEER_STRIDE; drone += STEER_STRIDE) {
            bus.begin(Steer.TOPIC)
                    .to(drone)
                    .set(Steer.VX, x(drone))
                    .set(Steer.VY, y(drone))
                    .post();
        }
        for (int blow = 0; blow < BLOWS; blow++) {
            bus.begin(Damage.TOPIC)
                    .to(victim(blow))
                    .set(Damage.AMOUNT, x(blow))
                    .set(Damage.CAUSE, Cause.SHOT)
                    .set(Damage.BY, DRONES - blow)
                    .post();
        }
    }

    /** What a frame should add, worked out with no bus. */
    static long expected() {
        return IntStream.range(0, MOVES)
                        .mapToLong(drone -> Checksum.of(drone, x(drone), y(drone), z(drone) + 1))
                        .sum()
                + IntStream.range(0, STEERS)
                        .map(steer -> steer * STEER_STRIDE)
                        .mapToLong(drone -> Checksum.of(drone, x(drone), y(drone), 0))
                        .sum()
                + IntStream.range(0, BLOWS)
                        .mapToLong(blow -> Checksum.of(victim(blow) + DRONES - blow, x(blow), 0, 0))
                        .sum();
    }

    private static int victim(int blow) {
        return blow * BLOW_STRIDE % DRONES;
    }
}
