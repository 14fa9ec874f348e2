package io.tickbus.bench.crossthread;

import com.lmax.disruptor.util.DaemonThreadFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Three posters to one receiver, or one to three. A message counts once, when every receiver has handled it. */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init")
public class Fan extends Crossing {
    private static final int THREADS = 4;

    @Param({"tickbus", "naive", "disruptor", "disruptor-tuned", "jctools-tuned", "greenrobot"})
    String contender;

    @Param({"3-to-1", "1-to-3"})
    String shape;

    private final List<Callable<Integer>> shares = new ArrayList<>();
    private ExecutorService pool;

    @Setup
    public void open() {
        int posters = switch (shape) {
            case "3-to-1" -> 3;
            case "1-to-3" -> 1;
            default -> throw unknown("shape", shape);
        };
        connect(
                contender,
                Stream.generate(Receiver::new).limit(THREADS - posters).toList(),
                FLAT_OUT);
        pool = Executors.newFixedThreadPool(posters, DaemonThreadFactory.INSTANCE);
        int share = FLAT_OUT / posters;
        for (int i = 0; i < posters; i++) {
            int from = i * share;
            shares.add(() -> {
                link.post(from, from + share);
                return share;
            });
        }
    }

    @Benchmark
    @OperationsPerInvocation(FLAT_OUT)
    public void fan() throws InterruptedException, ExecutionException {
        for (Future<Integer> share : pool.invokeAll(shares)) {
            share.get();
        }
        bursts++;
        awaitDelivery();
    }

    @Override
    void disconnect() {
        pool.shutdown();
        super.disconnect();
    }
}
