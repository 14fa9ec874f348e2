package io.tickbus.bench.onethread;

import io.tickbus.Topic;
import io.tickbus.bench.Checksum;
import io.tickbus.bench.Workload;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.Arrays;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The heap that an entity's subscription keeps alive, its method reference included. The serial collector is set to
 * leave no gaps, so that the heap in use is exact. JMH adds counters up, so keep to one iteration and one fork.
 */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-XX:-UseTLAB"})
@SuppressWarnings("NullAway.Init")
public class Footprint extends Workload {
    private static final int ENTITIES = 100_000;

    @Param({"tickbus", "queue-map", "hash-map"})
    String contender;

    @Param({"10", "10000"})
    int topics;

    private final Entity[] living = new Entity[ENTITIES];
    private World world;

    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Retained {
        public double bytesPerSubscription;
    }

    @Setup(Level.Invocation)
    public void open() {
        // The topic that the entities subscribe to is the remaining one.
        for (int i = 1; i < topics; i++) {
            Topic<?> unused = Topic.named("bench.other" + i);
        }
        Arrays.setAll(living, Entity::new);
        world = World.open(contender, living);
    }

    @Benchmark
    public void footprint(Retained retained) {
        long before = liveBytes();
        for (Entity entity : living) {
            world.add(entity);
        }
        for (Entity entity : living) {
            world.post(entity.id);
            world.drain();
        }
        retained.bytesPerSubscription = (double) (liveBytes() - before) / ENTITIES;
    }

    @TearDown(Level.Invocation)
    public void verify() {
        for (Entity entity : living) {
            Checksum.verify("an entity", Entity.expected(entity.id), entity.sum);
        }
    }

    private static long liveBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
