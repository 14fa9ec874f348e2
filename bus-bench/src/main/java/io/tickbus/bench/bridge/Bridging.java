package io.tickbus.bench.bridge;

import io.tickbus.bench.Checksum;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One process sends flat out and another receives. The clock runs until the other's checksum has come back. */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init")
public class Bridging extends TwoProcesses {
    private static final int BURST = 250_000;
    private static final long BURST_SUM =
            IntStream.range(0, BURST).mapToLong(Checksum::expected).sum();

    @Param({"ipc", "udp"})
    String over;

    @Param({"tickbus", "aeron"})
    String contender;

    private long expected;
    private long messages;
    private long bytes;

    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Figures {
        private Bridging of;

        public double sentPerMessage() {
            return (double) of.bytes / of.messages;
        }
    }

    @Setup
    public void open() throws IOException {
        connect(contender, over, 1);
    }

    @Setup(Level.Iteration)
    public void begin() {
        messages = 0;
        bytes = end.bytesSent();
    }

    @Benchmark
    @OperationsPerInvocation(BURST)
    public void bridge(Figures figures) {
        figures.of = this;
        for (int entity = 0; entity < BURST; entity++) {
            end.send(entity);
        }
        messages += BURST;
        expected += BURST_SUM;
        Checksum.verify("the other process", expected, ask(FarEnd.CHECKSUM));
    }

    @TearDown(Level.Iteration)
    public void finish() {
        bytes = end.bytesSent() - bytes;
    }
}
