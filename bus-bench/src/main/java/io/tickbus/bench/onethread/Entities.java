package io.tickbus.bench.onethread;

import io.tickbus.bench.Checksum;
import io.tickbus.bench.Workload;
import java.util.SplittableRandom;
import org.agrona.BitUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A frame of messages to random entities, each with one subscription. The oldest entities are the ones replaced, so the
 * living IDs are always one range and a poster needs no table to pick one.
 */
@SuppressWarnings("NullAway.Init")
public class Entities extends Workload {
    private static final int FRAMES = 256;

    @Param({
        "tickbus",
        "tickbus-topic-batch",
        "tickbus-array",
        "queue-map",
        "hash-map",
        "gdx-ai",
        "naive",
        "greenrobot",
        "guava",
        "mbassador",
        "disruptor",
        "jctools"
    })
    String contender;

    @Param({"1000", "10000", "100000"})
    int entities;

    /** The percentage of the entities that is replaced each frame. */
    @Param({"0", "1"})
    int churn;

    World world;
    private Entity[] living;
    private int[] picks;
    private int oldest;
    private int frames;
    private long sumOfTheDead;

    @Setup
    public void open() {
        picks = new SplittableRandom(1)
                .ints((long) FRAMES * Script.MESSAGES, 0, entities)
                .toArray();
        living = new Entity[BitUtil.findNextPositivePowerOfTwo(entities)];
        world = World.open(contender, living);
        for (int id = 0; id < entities; id++) {
            spawn(id);
        }
    }

    @Benchmark
    @OperationsPerInvocation(Script.MESSAGES)
    public void entities() {
        int first = frames++ % FRAMES * Script.MESSAGES;
        for (int i = first; i < first + Script.MESSAGES; i++) {
            world.post(oldest + picks[i]);
        }
        world.drain();
        for (int i = replacedEachFrame(); i > 0; i--) {
            Entity dead = living[World.slot(living, oldest)];
            world.remove(dead);
            sumOfTheDead += dead.sum;
            spawn(entities + oldest++);
        }
    }

    @TearDown
    public void verify() {
        long expected = 0;
        for (int frame = 0; frame < frames; frame++) {
            int oldestThen = frame * replacedEachFrame();
            int first = frame % FRAMES * Script.MESSAGES;
            for (int i = first; i < first + Script.MESSAGES; i++) {
                expected += Entity.expected(oldestThen + picks[i]);
            }
        }
        long actual = sumOfTheDead;
        for (int i = 0; i < entities; i++) {
            actual += living[World.slot(living, oldest + i)].sum;
        }
        Checksum.verify("the entities", expected, actual);
    }

    private int replacedEachFrame() {
        return entities * churn / 100;
    }

    private void spawn(int id) {
        Entity entity = new Entity(id);
        living[World.slot(living, id)] = entity;
        world.add(entity);
    }
}
