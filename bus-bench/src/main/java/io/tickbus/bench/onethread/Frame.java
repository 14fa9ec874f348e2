package io.tickbus.bench.onethread;

import com.badlogic.gdx.ai.msg.MessageDispatcher;
import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.TopicBatch;
import io.tickbus.bench.Workload;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One thread posts a frame of messages on 32 topics, and 16 subsystems receive them, two to a message. */
@SuppressWarnings("NullAway.Init")
public class Frame extends Workload {
    private static final int TRACED = 16_384;

    @Param({
        "tickbus",
        "tickbus-batch",
        "tickbus-topic-batch",
        "tickbus-dispatch",
        "tickbus-plain",
        "tickbus-records",
        "tickbus-tracing",
        "naive",
        "gdx-ai",
        "greenrobot",
        "greenrobot-records",
        "guava",
        "mbassador",
        "disruptor",
        "disruptor-tuned",
        "jctools",
        "jctools-tuned",
        "direct"
    })
    String contender;

    @Param({"random", "runs"})
    String mix;

    FrameBus bus;
    private final List<Subsystem> subsystems = Game.newSubsystems();
    private Script script;

    @Setup
    public void open() {
        int run = switch (mix) {
            case "random" -> 1;
            case "runs" -> 50;
            default -> throw unknown("mix", mix);
        };
        script = new Script(Game.NAMES.length, run);
        bus = switch (contender) {
            case "tickbus" -> tickbus(Bus.create());
            case "tickbus-batch" -> tickbusBatch(Bus.create());
            case "tickbus-topic-batch" -> tickbusTopicBatches(Bus.create());
            case "tickbus-dispatch" -> tickbusDispatch(Bus.create());
            case "tickbus-plain" -> tickbus(plainBus());
            case "tickbus-records" -> tickbusRecords(Bus.create());
            case "tickbus-tracing" -> tickbus(Bus.builder().tracing(TRACED).build());
            case "gdx-ai" -> gdxAi();
            default -> Peers.open(contender, subsystems);
        };
    }

    @Benchmark
    @OperationsPerInvocation(Script.MESSAGES)
    public void frame() {
        script.postFrame(bus);
        bus.drain();
    }

    @TearDown
    public void verify() {
        script.verify(subsystems);
    }

    private FrameBus tickbus(Bus bus) {
        return new SinglePosts(bus, subscribe(bus));
    }

    private FrameBus tickbusBatch(Bus bus) {
        return new BatchedPosts(bus.newBatch(BATCH), subscribe(bus));
    }

    private FrameBus tickbusTopicBatches(Bus bus) {
        Outlet<?>[] outlets = new Outlet<?>[Game.KINDS.length];
        Arrays.setAll(outlets, topic -> Outlet.of(Game.KINDS[topic], bus));
        return new TopicBatchedPosts(outlets, subscribe(bus));
    }

    private FrameBus tickbusDispatch(Bus bus) {
        Inbox inbox = subscribe(bus);
        return (topic, entity) -> Game.KINDS[topic].draft(bus, entity).dispatch(inbox);
    }

    private FrameBus tickbusRecords(Bus bus) {
        Inbox inbox = bus.openInbox("main");
        subsystems.forEach(subsystem -> subsystem.subscribeToRecords(inbox));
        return new RecordPosts(bus, inbox);
    }

    private Inbox subscribe(Bus bus) {
        Inbox inbox = bus.openInbox("main");
        subsystems.forEach(subsystem -> subsystem.subscribe(inbox));
        return inbox;
    }

    private FrameBus gdxAi() {
        MessageDispatcher dispatcher = new MessageDispatcher();
        subsystems.forEach(subsystem -> subsystem.listenTo(dispatcher));
        return Peers.synchronous(payload -> dispatcher.dispatchMessage(payload.topic, payload));
    }

    private record SinglePosts(Bus bus, Inbox inbox) implements FrameBus {
        @Override
        public void post(int topic, int entity) {
            Game.KINDS[topic].draft(bus, entity).post();
        }

        @Override
        public void drain() {
            inbox.drain();
        }
    }

    private record RecordPosts(Bus bus, Inbox inbox) implements FrameBus {
        @Override
        public void post(int topic, int entity) {
            bus.post(Game.newRecord(topic, entity));
        }

        @Override
        public void drain() {
            inbox.drain();
        }
    }

    private record Outlet<T>(Kind<T> kind, TopicBatch<T> batch) {
        static <T> Outlet<T> of(Kind<T> kind, Bus bus) {
            return new Outlet<>(kind, bus.newBatch(kind.topic(), BATCH));
        }

        void add(int entity) {
            kind.add(batch, entity);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // it is never compared
    private record TopicBatchedPosts(Outlet<?>[] outlets, Inbox inbox) implements FrameBus {
        @Override
        public void post(int topic, int entity) {
            outlets[topic].add(entity);
        }

        @Override
        public void drain() {
            for (Outlet<?> outlet : outlets) {
                outlet.batch().flush();
            }
            inbox.drain();
        }
    }

    private record BatchedPosts(Batch batch, Inbox inbox) implements FrameBus {
        @Override
        public void post(int topic, int entity) {
            Game.KINDS[topic].draft(batch, entity).post();
        }

        @Override
        public void drain() {
            batch.flush();
            inbox.drain();
        }
    }
}
