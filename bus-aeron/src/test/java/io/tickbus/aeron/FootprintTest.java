package io.tickbus.aeron;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tickbus.Bus;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.Topic;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class FootprintTest extends BridgeFixture {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Topic<Object> PLAIN = Topic.named("test.plain");
    private static final FloatField<Object> X = PLAIN.floatField("x");
    private static final EnumField<Object, Way> WAY = PLAIN.enumField("way", Way.class);
    private static final int ROUND = 200_000;

    private Bus bus;
    private Bridge receiver;
    private long[] threads;

    @SuppressWarnings("deprecation") // threadId() needs Java 19
    private void joinTwo(Way way) throws InterruptedException {
        String address = way.freeAddress();
        bus = closing(Bus.create());
        closing(Bridge.of(bus, "server").send(PLAIN).listen(address));
        receiver =
                closing(Bridge.of(closing(Bus.create()), "ada").receive(PLAIN).connect(address));
        Waits.forPeers(receiver, 1);
        threads = bridgeThreads().stream().mapToLong(Thread::getId).toArray();
        assertThat(threads).hasSize(way == Way.UDP ? 4 : 2);
    }

    /** Time on a core does not grow with other load, as time on the clock does. */
    @OnBothWays
    void idleBridgeTakesLittleSharedMemoryAndCpu(Way way) throws Exception {
        joinTwo(way);
        cross(way);

        for (Path directory : directoriesOf(ProcessHandle.current())) {
            try (Stream<Path> files = Files.walk(directory)) {
                assertThat(files.mapToLong(file -> file.toFile().length()).sum())
                        .isBetween(1_000_000L, 32_000_000L);
            }
        }
        double[] least = {1};
        Waits.until(() -> (least[0] = Math.min(least[0], busiestShareOfASecond())) < 0.05, () -> least[0]);
    }

    /** A park would last until the next tick of 15.6 ms, and a round trip takes several. */
    @Test
    @EnabledOnOs(value = OS.WINDOWS, disabledReason = "elsewhere a park is as fine as a sleep")
    void idleBridgeNapsByTheFineTimer() throws Exception {
        joinTwo(Way.IPC);
        Thread pump = bridgeThreads().get(0);
        String[] nap = {""};

        Waits.until(
                () -> {
                    nap[0] = pump.getStackTrace()[0].getMethodName();
                    return nap[0].matches("park|sleep.*");
                },
                () -> nap[0]);

        assertThat(nap[0]).startsWith("sleep");
    }

    private double busiestShareOfASecond() {
        Map<String, Long> before = cpuTimeByBridge();
        long start = System.nanoTime();
        try {
            Thread.sleep(1000);
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
        Map<String, Long> spent = cpuTimeByBridge();
        spent.replaceAll((bridge, after) -> after - before.get(bridge));
        assertThat(spent).hasSize(2);
        return (double) Collections.max(spent.values()) / (System.nanoTime() - start);
    }

    private Map<String, Long> cpuTimeByBridge() {
        Map<String, Long> nanos = new HashMap<>();
        for (long thread : threads) {
            String bridge = THREADS.getThreadInfo(thread).getThreadName().replace("-waker", "");
            nanos.merge(bridge, THREADS.getThreadCpuTime(thread), Long::sum);
        }
        return nanos;
    }

    /** Takes the least of several rounds, since early ones load classes and grow buffers. */
    @OnBothWays
    void primitivesAndEnumsCrossWithNoGarbage(Way way) throws Exception {
        joinTwo(way);
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 20 && least > 0; round++) {
            long before = allocated();
            cross(way);
            least = Math.min(least, allocated() - before);
        }
        assertThat(least).isZero();
    }

    @Tag("long")
    @Test
    void thirtyTwoPeersWithAFilterOnEachTopicMakeNoGarbage() throws Exception {
        crossFilters(32);
    }

    @Test
    void filtersMakeNoGarbage() throws Exception {
        crossFilters(2);
    }

    /** Half of the values are refused each way. No forget finds a value, since the bus would then allocate for the next. */
    @SuppressWarnings("deprecation") // threadId() needs Java 19
    private void crossFilters(int peers) throws InterruptedException {
        String address = Way.IPC.freeAddress();
        bus = closing(Bus.create());
        Bridge server = closing(Bridge.of(bus, "server")
                .send(PLAIN, (peer, m) -> m.target() % 2 == peer.length() % 2)
                .receive(Level.TOPIC, (peer, m) -> m.get(Level.VALUE) % 2 == 0)
                .listen(address));
        threads = bridgeThreads().stream().mapToLong(Thread::getId).toArray();
        List<Bus> players = new ArrayList<>();
        for (int peer = 1; peer <= peers; peer++) {
            players.add(closing(Bus.create()));
            Bridge.Builder player = Bridge.of(players.get(peer - 1), "p".repeat(peer));
            Waits.forPeers(closing(player.send(Level.TOPIC).receive(PLAIN).connect(address)), 1);
        }
        int each = 1000;
        long least = Long.MAX_VALUE;
        for (int round = 1; round <= 40 && least > 0; round++) {
            long before = allocated();
            for (int n = 0; n < each; n++) {
                bus.begin(PLAIN).to(n).set(X, n).retain().post();
                bus.forget(PLAIN, each + n);
                for (int peer = 0; peer < peers; peer++) {
                    Level.retain(players.get(peer), peer, n);
                    players.get(peer).forget(Level.TOPIC, peer + peers);
                }
            }
            long due = (long) round * peers * each / 2;
            Waits.until(() -> server.stats().sent() == due && server.stats().received() == due, server::stats);
            least = Math.min(least, allocated() - before);
        }
        assertThat(least).isZero();
    }

    private long allocated() {
        return Arrays.stream(THREADS.getThreadAllocatedBytes(threads)).sum();
    }

    private void cross(Way way) throws InterruptedException {
        long due = receiver.stats().received() + ROUND;
        for (int n = 0; n < ROUND; n++) {
            assertThat(bus.begin(PLAIN).to(n).set(X, n).set(WAY, way).tryPost(Waits.SECONDS, TimeUnit.SECONDS))
                    .isTrue();
        }
        Waits.until(() -> receiver.stats().received() >= due, receiver::stats);
    }
}
