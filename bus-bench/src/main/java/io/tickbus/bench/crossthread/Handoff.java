package io.tickbus.bench.crossthread;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One thread posts flat out and another receives. The clock runs until the last message is handled. */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init")
public class Handoff extends Crossing {
    @Param({
        "tickbus",
        "tickbus-sleep",
        "naive",
        "disruptor",
        "disruptor-tuned",
        "jctools",
        "jctools-tuned",
        "greenrobot",
        "guava",
        "mbassador",
        "tickbus-batch",
        "tickbus-topic-batch",
        "disruptor-batch",
        "disruptor-tuned-batch",
        "jctools-tuned-batch"
    })
    String contender;

    @Setup
    public void open() {
        connect(contender, List.of(new Receiver()), FLAT_OUT);
    }

    @Benchmark
    @OperationsPerInvocation(FLAT_OUT)
    public void handoff() throws InterruptedException {
        link.post(0, FLAT_OUT);
        bursts++;
        awaitDelivery();
    }
}
