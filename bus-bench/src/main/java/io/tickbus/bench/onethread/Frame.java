package io.tickbus.bench.onethread;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.bench.Hit;
import io.tickbus.bench.Workload;
import java.util.List;
import java.util.concurrent.TimeUnit;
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
        "tickbus-tracing-records",
        "tickbus-tracing-topic-batch",
        "tickbus-paused",
        "tickbus-only",
        "tickbus-after",
        "tickbus-drain-for",
        "naive",
        "gdx-ai",
        "greenrobot",
        "greenrobot-records",
        "guava",
        "mbassador",
        "disruptor",
        "disruptor-tuned",
        "disruptor-tuned-batch",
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
            case "tickbus-tracing" -> tickbus(tracingBus());
            case "tickbus-tracing-records" -> tickbusRecords(tracingBus());
            case "tickbus-tracing-topic-batch" -> tickbusTopicBatches(tracingBus());
            case "tickbus-paused" -> besidePausedScope(Bus.create());
            case "tickbus-only" -> besideOnlyInbox(Bus.create());
            case "tickbus-after" -> beforeAnotherInbox(Bus.create());
            case "tickbus-drain-for" -> againstTheClock(Bus.create());
            case "gdx-ai" -> Peers.gdxAi(Game.newEvents(), subsystems);
            case "disruptor-tuned-batch" ->
                run == 1
                        ? new PolledDisruptor.Sorting(new Bins(Game.NAMES.length, subsystems))
                        : new PolledDisruptor.Batched(new Game.Switchboard(subsystems));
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

    private static Bus tracingBus() {
        return Bus.builder().tracing(TRACED).build();
    }

    private FrameBus tickbus(Bus bus) {
        return new SinglePosts(bus, subscribe(bus)::drain);
    }

    private FrameBus besidePausedScope(Bus bus) {
        Inbox inbox = subscribe(bus);
        Scope menu = inbox.newScope();
        menu.subscribe(Hit.TOPIC, m -> {});
        menu.pause();
        return new SinglePosts(bus, inbox::drain);
    }

    private FrameBus besideOnlyInbox(Bus bus) {
        return withSecond(bus, subscribe(bus), bus.inbox("rare").only(Hit.TOPIC).open());
    }

    private FrameBus beforeAnotherInbox(Bus bus) {
        Inbox inbox = subscribe(bus);
        return withSecond(bus, inbox, bus.inbox("rare").after(inbox).open());
    }

    private static FrameBus withSecond(Bus bus, Inbox inbox, Inbox second) {
        second.subscribe(Hit.TOPIC, m -> {});
        return new SinglePosts(bus, () -> {
            inbox.drain();
            second.drain();
        });
    }

    private FrameBus againstTheClock(Bus bus) {
        Inbox inbox = subscribe(bus);
        return new SinglePosts(bus, () -> inbox.drainFor(1, TimeUnit.MINUTES));
    }

    private FrameBus tickbusBatch(Bus bus) {
        return new BatchedPosts(bus.newBatch(BATCH), subscribe(bus));
    }

    private FrameBus tickbusTopicBatches(Bus bus) {
        return new TopicBatches(Game.KINDS, bus, subscribe(bus));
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

    private record SinglePosts(Bus bus, Runnable draining) implements FrameBus {
        @Override
        public void post(int topic, int entity) {
            Game.KINDS[topic].draft(bus, entity).post();
        }

        @Override
        public void postRun(int topic, int from, int to) {
            Game.postRun(bus, topic, from, to);
        }

        @Override
        public void drain() {
            draining.run();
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

    private record BatchedPosts(Batch batch, Inbox inbox) implements FrameBus {
        @Override
        public void post(int topic, int entity) {
            Game.KINDS[topic].draft(batch, entity).post();
        }

        @Override
        public void postRun(int topic, int from, int to) {
            Game.postRun(batch, topic, from, to);
        }

        @Override
        public void drain() {
            batch.flush();
            inbox.drain();
        }
    }
}
