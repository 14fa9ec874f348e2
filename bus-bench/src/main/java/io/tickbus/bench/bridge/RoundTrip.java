package io.tickbus.bench.bridge;

import io.tickbus.bench.Checksum;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One message to the other process and its answer, one after another. The figures are the counters, in nanoseconds. */
@SuppressWarnings("NullAway.Init")
public class RoundTrip extends TwoProcesses {
    private final Histogram times = new Histogram(TimeUnit.HOURS.toNanos(1), 3);

    @Param({"ipc", "udp"})
    String over;

    @Param({"tickbus", "aeron"})
    String contender;

    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Figures {
        private Histogram times;

        public long p50() {
            return times.getValueAtPercentile(50);
        }

        public long p99() {
            return times.getValueAtPercentile(99);
        }
    }

    @Setup
    public void open() throws IOException {
        connect(contender, over, 1);
    }

    @Setup(Level.Iteration)
    public void reset() {
        times.reset();
    }

    @Benchmark
    public void roundTrip(Figures figures) {
        figures.times = times;
        long start = System.nanoTime();
        long checksum = ask(FarEnd.CHECKSUM);
        times.recordValue(System.nanoTime() - start);
        Checksum.verify("the other process", 0, checksum);
    }
}
