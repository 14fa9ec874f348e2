package io.tickbus.bench.onethread;

import io.tickbus.bench.Checksum;
import io.tickbus.bench.Workload;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Each tick schedules 100 timers, with random delays whose mean keeps the wanted number pending. */
@SuppressWarnings("NullAway.Init")
public class Timers extends Workload {
    private static final int A_TICK = 100;

    /** Ticks before the delays and the entity IDs repeat. */
    private static final int CYCLE = 2048;

    @Param({"tickbus", "gdx-ai"})
    String contender;

    @Param({"1000", "100000"})
    int pending;

    /** How many of each tick's 100 timers are cancelled, a tick later. */
    @Param({"0", "50"})
    int cancelled;

    Scheduler scheduler;
    private int[] delays;

    @Setup
    public void open() {
        if (cancelled < 0 || cancelled >= A_TICK || pending < 2 * A_TICK) {
            throw new IllegalArgumentException("cannot keep " + pending + " timers pending with " + cancelled
                    + "% cancelled; ask for at least 200, and for 0 to 99%");
        }
        int mean = pending / (A_TICK - cancelled);
        delays = new SplittableRandom(1)
                .ints((long) CYCLE * A_TICK, 2, 2 * mean - 1)
                .toArray();
        scheduler = Scheduler.open(contender, A_TICK);
        while (scheduler.now < 2 * mean) {
            timers();
        }
    }

    @Benchmark
    @OperationsPerInvocation(A_TICK)
    public void timers() {
        int first = scheduler.now % CYCLE * A_TICK;
        for (int slot = 0; slot < A_TICK; slot++) {
            scheduler.schedule(slot, first + slot, delays[first + slot]);
        }
        scheduler.tick();
        for (int slot = 0; slot < cancelled; slot++) {
            scheduler.cancel(slot);
        }
    }

    @TearDown
    public void verify() {
        long expected = 0;
        for (int tick = 0; tick < scheduler.now; tick++) {
            int first = tick % CYCLE * A_TICK;
            for (int entity = first + cancelled; entity < first + A_TICK; entity++) {
                int due = tick + delays[entity];
                expected += due <= scheduler.now ? due + Checksum.expected(entity) : 0;
            }
        }
        Checksum.verify("the timers", expected, scheduler.sum);
    }
}
