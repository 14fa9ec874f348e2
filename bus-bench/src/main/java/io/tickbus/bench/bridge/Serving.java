package io.tickbus.bench.bridge;

import io.tickbus.bench.Checksum;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A listener sends flat out to 32 connectors in another process, with filters or without. */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init")
public class Serving extends TwoProcesses {
    private static final int PEERS = 32;
    private static final int BURST = 20_000;
    private static final long BURST_SUM =
            IntStream.range(0, BURST).mapToLong(Checksum::expected).sum();

    @Param("ipc")
    String over;

    @Param({"tickbus", "unfiltered"})
    String contender;

    private long expected;

    @Setup
    public void open() throws IOException {
        String end = switch (contender) {
            case "tickbus" -> "filtered";
            case "unfiltered" -> "tickbus";
            default -> throw unknown("contender", contender);
        };
        connect(end, over, PEERS);
    }

    @Benchmark
    @OperationsPerInvocation(PEERS * BURST)
    public void serve() {
        for (int entity = 0; entity < BURST; entity++) {
            end.send(entity);
        }
        expected += PEERS * BURST_SUM;
        Checksum.verify("the other process", expected, ask(FarEnd.CHECKSUM));
    }
}
