package io.tickbus.bench.onethread;

import com.badlogic.gdx.ai.msg.MessageDispatcher;
import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.bench.Checksum;
import io.tickbus.bench.Workload;
import java.util.List;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One thread posts a frame of messages on 32 topics, and 16 subsystems receive them, two to a message. */
@SuppressWarnings("NullAway.Init")
public class Frame extends Workload {
    static final int MESSAGES = 1000;

    /** Enough frames in rotation that the branch predictor cannot learn them. */
    private static final int FRAMES = 64;

    @Param({
        "tickbus",
        "tickbus-batch",
        "naive",
        "gdx-ai",
        "greenrobot",
        "guava",
        "mbassador",
        "disruptor",
        "jctools",
        "direct"
    })
    String contender;

    @Param({"random", "runs"})
    String mix;

    FrameBus bus;
    private final List<Subsystem> subsystems = Game.newSubsystems();
    private final byte[] topics = new byte[FRAMES * MESSAGES];
    private long frames;

    @Setup
    public void open() {
        int run = switch (mix) {
            case "random" -> 1;
            case "runs" -> 50;
            default -> throw unknown("mix", mix);
        };
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < topics.length; i++) {
            topics[i] = i % run == 0 ? (byte) random.nextInt(Game.NAMES.length) : topics[i - 1];
        }
        bus = switch (contender) {
            case "tickbus" -> tickbus(Bus.create());
            case "tickbus-batch" -> tickbusBatch(Bus.create());
            case "gdx-ai" -> gdxAi();
            default -> Peers.open(contender, subsystems);
        };
    }

    @Benchmark
    @OperationsPerInvocation(MESSAGES)
    public void frame() {
        FrameBus bus = this.bus;
        byte[] topics = this.topics;
        int first = (int) (frames++ % FRAMES) * MESSAGES;
        for (int entity = first; entity < first + MESSAGES; entity++) {
            bus.post(topics[entity], entity);
        }
        bus.drain();
    }

    @TearDown
    public void verify() {
        long[] byTopic = new long[Game.NAMES.length];
        for (int entity = 0; entity < topics.length; entity++) {
            long times = frames / FRAMES + (entity / MESSAGES < frames % FRAMES ? 1 : 0);
            byTopic[topics[entity]] += times * Checksum.expected(entity);
        }
        for (Subsystem subsystem : subsystems) {
            long expected = subsystem.topics().stream()
                    .mapToLong(topic -> byTopic[topic])
                    .sum();
            Checksum.verify(subsystem.getClass().getSimpleName(), expected, subsystem.sum);
        }
    }

    private FrameBus tickbus(Bus bus) {
        return new SinglePosts(bus, subscribe(bus));
    }

    private FrameBus tickbusBatch(Bus bus) {
        return new BatchedPosts(bus.newBatch(BATCH), subscribe(bus));
    }

    private Inbox subscribe(Bus bus) {
        Inbox inbox = bus.openInbox("main");
        subsystems.forEach(subsystem -> subsystem.subscribe(inbox));
        return inbox;
    }

    private FrameBus gdxAi() {
        MessageDispatcher dispatcher = new MessageDispatcher();
        subsystems.forEach(subsystem -> subsystem.topics().forEach(topic -> dispatcher.addListener(subsystem, topic)));
        return Peers.synchronous(payload -> dispatcher.dispatchMessage(payload.topic, payload));
    }

    private record SinglePosts(Bus bus, Inbox inbox) implements FrameBus {
        @Override
        public void post(int topic, int entity) {
            Game.KINDS[topic].post(bus, entity);
        }

        @Override
        public void drain() {
            inbox.drain();
        }
    }

    private record BatchedPosts(Batch batch, Inbox inbox) implements FrameBus {
        @Override
        public void post(int topic, int entity) {
            Game.KINDS[topic].post(batch, entity);
        }

        @Override
        public void drain() {
            batch.flush();
            inbox.drain();
        }
    }
}
