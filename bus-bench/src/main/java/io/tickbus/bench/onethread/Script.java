package io.tickbus.bench.onethread;

import io.tickbus.bench.Checksum;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded frames of messages, played in rotation. A message's entity is its place in the script. */
final class Script {
    static final int MESSAGES = 1000;

    /** Enough frames that the branch predictor cannot learn them. */
    private static final int FRAMES = 64;

    private final short[] topics = new short[FRAMES * MESSAGES];
    private final int run;
    private final int topicCount;
    private long played;

    /** A topic is drawn afresh after each {@code run} messages, which must divide a frame. */
    Script(int topicCount, int run) {
        this.topicCount = topicCount;
        this.run = run;
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < topics.length; i++) {
            topics[i] = i % run == 0 ? (short) random.nextInt(topicCount) : topics[i - 1];
        }
    }

    void postFrame(FrameBus bus) {
        int first = (int) (played++ % FRAMES) * MESSAGES;
        if (run == 1) {
            bus.postEach(topics, first, first + MESSAGES);
            return;
        }
        for (int from = first; from < first + MESSAGES; from += run) {
            bus.postRun(topics[from], from, from + run);
        }
    }

    /** For each topic, what a handler should have added up by now. */
    long[] checksums() {
        long[] byTopic = new long[topicCount];
        for (int entity = 0; entity < topics.length; entity++) {
            byTopic[topics[entity]] += timesPosted(entity) * Checksum.expected(entity);
        }
        return byTopic;
    }

    long sumOfEntities() {
        long sum = 0;
        for (int entity = 0; entity < topics.length; entity++) {
            sum += timesPosted(entity) * entity;
        }
        return sum;
    }

    void verify(List<Subsystem> subsystems) {
        long[] byTopic = checksums();
        for (Subsystem subsystem : subsystems) {
            long expected = subsystem.topics().stream()
                    .mapToLong(topic -> byTopic[topic])
                    .sum();
            Checksum.verify(subsystem.getClass().getSimpleName(), expected, subsystem.sum);
        }
    }

    private long timesPosted(int entity) {
        return played / FRAMES + (entity / MESSAGES < played % FRAMES ? 1 : 0);
    }
}
