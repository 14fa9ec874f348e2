package io.tickbus.bench.crossthread;

import io.tickbus.bench.Garbage;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * 100,000 messages a second on a fixed schedule. Each is timed from when it was due, so a stalled poster hides nothing.
 * The figures are the counters; times are in nanoseconds. JMH adds counters up, so keep to one iteration and one fork.
 */
@Measurement(iterations = 1, time = 3)
@SuppressWarnings("NullAway.Init")
public class Latency extends Crossing {
    private static final long INTERVAL_NANOS = 10_000;
    private static final int BURST = 1000;

    @Param({
        "tickbus-spin",
        "tickbus-sleep",
        "disruptor-spin",
        "disruptor",
        "naive",
        "jctools",
        "greenrobot",
        "guava",
        "mbassador"
    })
    String contender;

    private final Stopwatch stopwatch = new Stopwatch();
    private long posts;
    private long postNanos;
    private long start;
    private long allocated;

    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Figures {
        private Latency of;

        public long p50() {
            return of.stopwatch.delays.getValueAtPercentile(50);
        }

        public long p99() {
            return of.stopwatch.delays.getValueAtPercentile(99);
        }

        public long p999() {
            return of.stopwatch.delays.getValueAtPercentile(99.9);
        }

        public long max() {
            return of.stopwatch.delays.getMaxValue();
        }

        /** The mean time that the poster spent in a post, one reading of the clock included. */
        public double post() {
            return (double) of.postNanos / of.posts;
        }

        /** The GC profiler also counts the tearing down, which would show among so few messages. */
        public double bytesPerMessage() {
            return (double) of.allocated / of.posts;
        }
    }

    /** Messages come in the order of the schedule, so the count of those before tells when each was due. */
    public static final class Stopwatch extends Receiver {
        private final Histogram delays = new Histogram(TimeUnit.HOURS.toNanos(1), 3);
        private long origin;

        @Override
        void add(long entity, float x, float y, float z) {
            delays.recordValue(System.nanoTime() - (origin + count() * INTERVAL_NANOS));
            super.add(entity, x, y, z);
        }
    }

    @Setup
    public void open() {
        connect(contender, List.of(stopwatch), BURST);
    }

    @Setup(Level.Iteration)
    public void reset() {
        stopwatch.delays.reset();
        posts = 0;
        postNanos = 0;
    }

    @Benchmark
    @OperationsPerInvocation(BURST)
    public void latency(Figures figures) throws InterruptedException {
        if (posts == 0) {
            figures.of = this;
            allocated = Garbage.ofAllThreads();
            start = System.nanoTime();
            stopwatch.origin = start - stopwatch.count() * INTERVAL_NANOS;
        }
        long due = start + posts * INTERVAL_NANOS;
        long spent = 0;
        for (int entity = 0; entity < BURST; entity++, due += INTERVAL_NANOS) {
            long now;
            do {
                now = System.nanoTime();
            } while (now - due < 0);
            link.post(entity, entity + 1);
            spent += System.nanoTime() - now;
        }
        postNanos += spent;
        posts += BURST;
        bursts++;
    }

    @TearDown(Level.Iteration)
    public void finish() {
        awaitDelivery();
        allocated = Garbage.ofAllThreads() - allocated;
    }
}
