package io.tickbus.bench;

import io.tickbus.Bus;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The settings that the workloads share. One operation is one message. The heap is touched beforehand, or a contender
 * that allocates would be charged for page faults.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgsPrepend = {Workload.MIN_HEAP, Workload.MAX_HEAP, Workload.TOUCH_HEAP})
public abstract class Workload {
    public static final String MIN_HEAP = "-Xms256m";
    public static final String MAX_HEAP = "-Xmx256m";
    public static final String TOUCH_HEAP = "-XX:+AlwaysPreTouch";
    public static final String FOR_AERON = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED";

    /** The size of every bounded queue and ring, which is the default of Tickbus. */
    public static final int CAPACITY = 8192;

    public static final int BATCH = 64;

    /** A bus that generates no class, as on a platform where it cannot. */
    public static Bus plainBus() {
        return Bus.builder().generateClasses(false).build();
    }

    public static IllegalArgumentException unknown(String parameter, String value) {
        return new IllegalArgumentException(
                "this workload has no " + parameter + " \"" + value + "\"; benchmarks.jar -lp lists the choices");
    }
}
