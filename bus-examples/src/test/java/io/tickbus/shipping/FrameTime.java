package io.tickbus.shipping;

import io.tickbus.Bus;
import io.tickbus.Handler;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.Topic;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Prints the nanoseconds that a message takes in the median frame. {@code .ci/adoption speed} runs it before and after
 * shrinking, which JMH's harness would not survive. The argument {@code plain} forbids generated classes.
 */
public final class FrameTime {
    private static final int TOPICS = 16;
    private static final int MESSAGES = 1_000;
    private static final int FRAMES = 20_000;

    private record Kind(Topic<Kind> topic, IntField<Kind> amount) {
        static Kind numbered(int number) {
            Topic<Kind> topic = Topic.named("kind." + number);
            return new Kind(topic, topic.intField("amount"));
        }
    }

    private final long[] sums = new long[4];

    private FrameTime() {}

    public static void main(String[] args) {
        try (Bus bus =
                Bus.builder().generateClasses(!List.of(args).contains("plain")).build()) {
            System.out.println(Math.round(new FrameTime().measure(bus) * 10) / 10.0);
        }
    }

    private double measure(Bus bus) {
        Inbox main = bus.openInbox("main");
        Kind[] kinds = IntStream.range(0, TOPICS).mapToObj(Kind::numbered).toArray(Kind[]::new);
        for (int i = 0; i < TOPICS; i++) {
            main.subscribe(kinds[i].topic, handler(i % 4, kinds[i].amount));
            main.subscribe(kinds[i].topic, handler(i / 4, kinds[i].amount));
        }
        int[] order = new Random(1).ints(100 * MESSAGES, 0, TOPICS).toArray();
        long[] nanos = new long[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            long start = System.nanoTime();
            play(bus, kinds, order, frame % 100 * MESSAGES);
            main.drain();
            nanos[frame] = System.nanoTime() - start;
        }
        if (Arrays.stream(sums).sum() != 2L * FRAMES * MESSAGES) {
            throw new IllegalStateException("handlers missed messages: " + Arrays.toString(sums));
        }
        Arrays.sort(nanos);
        return (double) nanos[FRAMES / 2] / MESSAGES;
    }

    private static void play(Bus bus, Kind[] kinds, int[] order, int from) {
        for (int i = from; i < from + MESSAGES; i++) {
            Kind kind = kinds[order[i]];
            bus.begin(kind.topic).set(kind.amount, 1).post();
        }
    }

    /** Each case is a class of its own, as a game's handlers are. */
    private Handler<Kind> handler(int system, IntField<Kind> amount) {
        return switch (system) {
            case 0 -> m -> sums[0] += m.get(amount);
            case 1 -> m -> sums[1] += m.get(amount);
            case 2 -> m -> sums[2] += m.get(amount);
            default -> m -> sums[3] += m.get(amount);
        };
    }
}
