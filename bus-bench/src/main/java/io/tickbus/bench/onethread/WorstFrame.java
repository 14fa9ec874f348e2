package io.tickbus.bench.onethread;

import io.tickbus.Bus;
import io.tickbus.Handler;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.bench.Checksum;
import io.tickbus.bench.Payload;
import io.tickbus.bench.Workload;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Collections;
import java.util.List;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The longest drain of a game that has just started, in the draining thread's CPU time. Each level subscribes afresh.
 * JMH adds counters up, so keep to one iteration and one fork.
 */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init")
public class WorstFrame extends Workload {
    private static final int LEVELS = 4;

    @Param({"tickbus", "tickbus-plain"})
    String contender;

    /** Whether a topic's handlers come in the same order in every level, or in one that no level had before. */
    @Param({"same", "reordered"})
    String handlers;

    int framesALevel = 2000;
    final long[] sums = new long[Level.KINDS.size() * Level.HANDLERS_A_TOPIC];
    private final Script script = new Script(Level.KINDS.size(), 1);
    private final ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    private int rotation;
    private Bus bus;
    private Inbox inbox;

    /** In nanoseconds. */
    @State(org.openjdk.jmh.annotations.Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Longest {
        public long firstLevel;
        public long laterLevels;
    }

    @Setup
    public void open() {
        rotation = switch (handlers) {
            case "same" -> 0;
            case "reordered" -> 1;
            default -> throw unknown("handlers", handlers);
        };
        bus = switch (contender) {
            case "tickbus" -> Bus.create();
            case "tickbus-plain" -> plainBus();
            default -> throw unknown("contender", contender);
        };
        inbox = bus.openInbox("main");
    }

    @Benchmark
    public void worstFrame(Longest longest) {
        longest.firstLevel = play(0);
        for (int level = 1; level < LEVELS; level++) {
            longest.laterLevels = Math.max(longest.laterLevels, play(level));
        }
    }

    @TearDown
    public void verify() {
        long[] byTopic = script.checksums();
        for (int i = 0; i < sums.length; i++) {
            Checksum.verify("handler " + i, byTopic[i / Level.HANDLERS_A_TOPIC], sums[i]);
        }
    }

    private long play(int level) {
        FrameBus poster =
                (topic, entity) -> Level.KINDS.get(topic).draft(bus, entity).post();
        long longest = 0;
        try (Scope scope = inbox.newScope()) {
            load(scope, level);
            for (int frame = 0; frame < framesALevel; frame++) {
                script.postFrame(poster);
                long start = clock.getCurrentThreadCpuTime();
                inbox.drain();
                longest = Math.max(longest, clock.getCurrentThreadCpuTime() - start);
            }
        }
        return longest;
    }

    private void load(Scope scope, int level) {
        List<Handler<Payload>> all = Level.newHandlers(sums);
        for (int topic = 0; topic < Level.KINDS.size(); topic++) {
            var ofTopic = all.subList(topic * Level.HANDLERS_A_TOPIC, (topic + 1) * Level.HANDLERS_A_TOPIC);
            Collections.rotate(ofTopic, level * rotation);
            for (Handler<Payload> handler : ofTopic) {
                scope.subscribe(Level.KINDS.get(topic).topic(), handler);
            }
        }
    }
}
