package io.tickbus.bench.onethread;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.bench.Workload;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** The random {@link Frame} with 300 topics and 150 subsystems, so that a topic has about three messages a frame. */
@SuppressWarnings("NullAway.Init")
public class ManyTopics extends Workload {
    @Param({"tickbus", "tickbus-topic-batch", "gdx-ai", "disruptor-tuned", "disruptor-tuned-batch"})
    String contender;

    private final List<Subsystem> subsystems = LargeGame.newSubsystems();
    private final Script script = new Script(LargeGame.NAMES.length, 1);
    private FrameBus bus;

    @Setup
    public void open() {
        bus = switch (contender) {
            case "tickbus" -> tickbus(Bus.create());
            case "tickbus-topic-batch" -> tickbusTopicBatches(Bus.create());
            case "gdx-ai" -> Peers.gdxAi(LargeGame.newEvents(), subsystems);
            case "disruptor-tuned" -> new PolledDisruptor(new LargeGame.Switchboard(subsystems));
            case "disruptor-tuned-batch" -> new PolledDisruptor.Sorting(new Bins(LargeGame.NAMES.length, subsystems));
            default -> throw unknown("contender", contender);
        };
    }

    @Benchmark
    @OperationsPerInvocation(Script.MESSAGES)
    public void manyTopics() {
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

    private FrameBus tickbusTopicBatches(Bus bus) {
        return new TopicBatches(LargeGame.KINDS, bus, subscribe(bus));
    }

    private Inbox subscribe(Bus bus) {
        Inbox inbox = bus.openInbox("main");
        subsystems.forEach(subsystem -> subsystem.subscribe(inbox));
        return inbox;
    }

    private record SinglePosts(Bus bus, Inbox inbox) implements FrameBus {
        @Override
        public void post(int topic, int entity) {
            LargeGame.KINDS[topic].draft(bus, entity).post();
        }

        @Override
        public void drain() {
            inbox.drain();
        }
    }
}
