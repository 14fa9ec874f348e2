package io.tickbus.bench.bridge;

import io.aeron.CommonContext;
import io.tickbus.bench.Garbage;
import io.tickbus.bench.Workload;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Starts a {@link FarEnd} in a JVM of its own and connects to it. JMH adds counters up, so keep to one iteration. */
@Fork(
        value = 1,
        jvmArgsPrepend = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch", TwoProcesses.FLAG})
@Measurement(iterations = 1, time = 3)
@SuppressWarnings("NullAway.Init")
public abstract class TwoProcesses extends Workload {
    static final String FLAG = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED";

    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(60);

    @Param({"ipc", "udp"})
    String over;

    @Param({"tickbus", "aeron"})
    String contender;

    End end;

    private Process far;
    private boolean answered;
    private long answer;

    @Setup
    public void connect() throws IOException {
        String address = freeAddress();
        String directory = CommonContext.generateRandomDirName();
        end = End.open(contender, address, directory, true, (entity, x, y, z) -> {
            answer = entity;
            answered = true;
        });
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        far = new ProcessBuilder(
                        java, FLAG, "-Xmx256m", "-cp", classPath, FarEnd.class.getName(), contender, address, directory)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        for (long start = System.nanoTime(); !end.isConnected(); ) {
            pollOrGiveUp(start);
        }
        ask(FarEnd.ALLOCATED);
    }

    private String freeAddress() throws IOException {
        if (over.equals("ipc")) {
            return "ipc:bench-" + UUID.randomUUID();
        }
        if (!over.equals("udp")) {
            throw unknown("way", over);
        }
        try (DatagramSocket one = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                DatagramSocket other = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            return "127.0.0.1:" + one.getLocalPort()
                    + (contender.equals("aeron") ? ",127.0.0.1:" + other.getLocalPort() : "");
        }
    }

    /** Returns the far end's answer, which it gives once it has handled all that was sent before. */
    final long ask(long question) {
        answered = false;
        end.send(question, 0, 0, 0);
        end.flush();
        for (long start = System.nanoTime(); !answered; ) {
            pollOrGiveUp(start);
        }
        return answer;
    }

    private void pollOrGiveUp(long start) {
        if (end.poll() == 0) {
            if (System.nanoTime() - start > PATIENCE) {
                far.destroyForcibly();
                throw new IllegalStateException("the other process does not answer");
            }
            Thread.yield();
        }
    }

    /** Returns what both processes have allocated so far. */
    final long allocated() {
        return ask(FarEnd.ALLOCATED) + Garbage.ofAllThreads();
    }

    /** The far end goes first, since it may be using this one's driver. */
    @TearDown
    public void disconnect() throws IOException {
        far.getOutputStream().close();
        for (long start = System.nanoTime(); far.isAlive(); ) {
            pollOrGiveUp(start);
        }
        end.close();
    }
}
