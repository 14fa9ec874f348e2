package io.tickbus.manual;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Topic;

/**
 * Uses each part of the bus that a shrinker or a cut-down runtime could break, and causes each Flight Recorder event.
 * {@code .ci/adoption} shrinks and bundles it, and expects the same output as before.
 */
public final class Shipped {
    enum Ground {
        GRASS,
        STONE
    }

    interface Step {
        Topic<Step> TOPIC = Topic.named("shipped.step");
        FloatField<Step> SPEED = TOPIC.floatField("speed");
        EnumField<Step, Ground> GROUND = TOPIC.enumField("ground", Ground.class);
    }

    record Line(String text) {
        static final Topic<Line> TOPIC = Topic.of("shipped.line", Line.class);
    }

    /** No code names the interfaces within this family, and nothing posts a {@link Cheated}. */
    sealed interface Event {}

    sealed interface Harm extends Event {}

    sealed interface Fatal extends Harm {}

    sealed interface Debug extends Event {}

    record Hurt(int amount) implements Harm {}

    record Died(String name) implements Fatal {}

    record Cheated(int code) implements Debug {}

    enum Phase implements Event {
        NIGHT {
            @Override
            public String toString() {
                return "night";
            }
        }
    }

    /** The game listens for it and never posts it, so nothing but the bus initialises it. */
    record Joined(String name) {
        static final Topic<Joined> TOPIC = Topic.bind("shipped.joined", Joined.class);
    }

    interface Teleport {
        Topic<Teleport> TOPIC = Topic.named("shipped.teleport");
    }

    private Shipped() {}

    public static void main(String[] args) {
        fieldsAndTimers();
        busyTopic();
        batchToWorker();
        fullRing();
        eventClasses();
    }

    private static void eventClasses() {
        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main");
            int[] heard = new int[2];
            main.on(Event.class, event -> heard[0]++);
            main.on(Died.class, 7, died -> System.out.println("died: " + died.name()));
            main.on(Joined.class, joined -> heard[1]++);
            bus.post(new Hurt(3));
            bus.begin(new Died("orc")).to(7).post();
            bus.post(Phase.NIGHT);
            main.drain();
            System.out.println("family: " + heard[0] + ", " + Topic.of(Joined.class) + ": " + heard[1]);
            Topic.declare(Teleport.class);
            System.out.println("declared: " + Topic.find("shipped.teleport").isPresent());
        }
    }

    private static void fieldsAndTimers() {
        try (Bus bus = Bus.builder()
                .onError(e -> System.out.println("failed: " + e.message()))
                .build()) {
            Inbox main = bus.openInbox("main");
            Scope level = main.newScope(1);
            Timeline time = level.own(bus.newTimeline());
            level.subscribe(Step.TOPIC, 7, m -> {
                throw new IllegalStateException("tripped");
            });
            bus.begin(Step.TOPIC)
                    .to(7)
                    .set(Step.SPEED, 1.5f)
                    .set(Step.GROUND, Ground.STONE)
                    .postEvery(time, 2);
            time.advance(4);
            main.drain();
        }
    }

    /** A busy topic's handlers are called through method handles. */
    private static void busyTopic() {
        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main");
            int[] calls = new int[2];
            main.subscribe(Step.TOPIC, m -> calls[0]++);
            main.subscribe(Step.TOPIC, m -> calls[1]++);
            for (int i = 0; i < 5_000; i++) {
                bus.post(Step.TOPIC);
            }
            main.drain();
            System.out.println("busy: " + calls[0] + " and " + calls[1]);
        }
    }

    private static void batchToWorker() {
        try (Bus bus = Bus.create();
                Batch batch = bus.newBatch(8)) {
            bus.startWorker("voice")
                    .subscribe(
                            Line.TOPIC,
                            m -> System.out.println("said: " + m.value().text()));
            batch.post(Line.TOPIC, new Line("hello"));
        }
    }

    private static void fullRing() {
        try (Bus bus = Bus.builder().capacity(2).maxCapacity(4).profiling(true).build()) {
            Inbox stalled = bus.openInbox("stalled");
            try {
                for (int i = 0; i < 100; i++) {
                    bus.post(Step.TOPIC);
                }
            } catch (BusFullException full) {
                stalled.drain();
                System.out.println("full: unheard " + bus.stats().unheard());
            }
        }
    }
}
