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
import org.openjdk.jmh.annotations.TearDown;

/** Starts a {@link FarEnd} in a JVM of its own and connects to it. JMH adds counters up, so keep to one iteration. */
@Fork(
        value = 1,
        jvmArgsPrepend = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch", Workload.FOR_AERON})
@Measurement(iterations = 1, time = 3)
@SuppressWarnings("NullAway.Init")
public abstract class TwoProcesses extends Workload {
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(60);

    End end;

    private Process far;
    private int peers;
    private int answers;
    private long answer;

    final void connect(String contender, String over, int peers) throws IOException {
        this.peers = peers;
        String address = freeAddress(contender, over);
        String directory = CommonContext.generateRandomDirName();
        end = End.open(contender, address, directory, End.NEAR, (entity, x, y, z) -> {
            answer += entity;
            answers++;
        });
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        far = new ProcessBuilder(
                        java,
                        FOR_AERON,
                        "-Xmx256m",
                        "-cp",
                        classPath,
                        FarEnd.class.getName(),
                        contender,
                        address,
                        directory,
                        "" + peers)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        for (long start = System.nanoTime(); end.peers() < peers; ) {
            pollOrGiveUp(start);
        }
        ask(FarEnd.ALLOCATED);
    }

    private static String freeAddress(String contender, String over) throws IOException {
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

    /** Returns the sum of the far ends' answers, which each gives once it has handled all that was sent before. */
    final long ask(long question) {
        answers = 0;
        answer = 0;
        end.send(question);
        end.flush();
        for (long start = System.nanoTime(); answers < peers; ) {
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
    public final long allocated() {
        return ask(FarEnd.ALLOCATED) + Garbage.ofAllThreads();
    }

    /** Each burst has been checked, so this only ends it. The far end goes first, since it may use this one's driver. */
    @TearDown
    public void verify() throws IOException {
        far.getOutputStream().close();
        for (long start = System.nanoTime(); far.isAlive(); ) {
            pollOrGiveUp(start);
        }
        end.close();
    }
}
