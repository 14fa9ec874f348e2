package io.tickbus.bench.onethread;

import io.tickbus.bench.Payload;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Sorts messages into an array for each topic, and then has each subsystem go through those of its topics in one loop. */
final class Bins implements Consumer<Payload> {
    private static final int LONGS_EACH = 3;

    private final long[][] bins;
    private final int[] used;
    private final Subsystem[][] receivers;

    Bins(int topics, List<Subsystem> subsystems) {
        bins = new long[topics][16 * LONGS_EACH];
        used = new int[topics];
        receivers = IntStream.range(0, topics)
                .mapToObj(topic -> subsystems.stream()
                        .filter(subsystem -> subsystem.topics().contains(topic))
                        .toArray(Subsystem[]::new))
                .toArray(Subsystem[][]::new);
    }

    @Override
    public void accept(Payload message) {
        int topic = message.topic;
        int at = used[topic];
        long[] bin = bins[topic];
        if (at == bin.length) {
            bin = bins[topic] = Arrays.copyOf(bin, 2 * at);
        }
        bin[at] = message.entity;
        bin[at + 1] = (long) Float.floatToRawIntBits(message.x) << Integer.SIZE
                | Integer.toUnsignedLong(Float.floatToRawIntBits(message.y));
        bin[at + 2] = Float.floatToRawIntBits(message.z);
        used[topic] = at + LONGS_EACH;
    }

    void deliver() {
        for (int topic = 0; topic < bins.length; topic++) {
            for (Subsystem receiver : receivers[topic]) {
                deliver(bins[topic], used[topic], receiver);
            }
            used[topic] = 0;
        }
    }

    private static void deliver(long[] bin, int end, Subsystem receiver) {
        for (int at = 0; at < end; at += LONGS_EACH) {
            receiver.add(bin[at], floatOf(bin[at + 1] >>> Integer.SIZE), floatOf(bin[at + 1]), floatOf(bin[at + 2]));
        }
    }

    private static float floatOf(long lowHalf) {
        return Float.intBitsToFloat((int) lowHalf);
    }
}
