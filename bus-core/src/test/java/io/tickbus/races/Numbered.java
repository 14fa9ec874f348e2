package io.tickbus.races;

import io.tickbus.Batch;
import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.ObjectField;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import io.tickbus.TopicBatch;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A message whose whole content follows from its sender and its number, so that a receiver can tell a torn, stale or
 * cleared one. The first 16 numbers of every 64 fill all 64 bytes and carry an object; the others are short.
 */
final class Numbered {
    static final Topic<Numbered> TOPIC = Topic.named("races.numbered");
    /** A topic with no contents, for traffic that is not checked. */
    static final Topic<Void> OTHER = Topic.named("races.other");

    static final long TORN = -1;

    private static final LongField<Numbered> NUMBER = TOPIC.longField("number");
    private static final LongField<Numbered> CHECK = TOPIC.longField("check");
    private static final List<LongField<Numbered>> FILLERS =
            IntStream.range(0, 6).mapToObj(i -> TOPIC.longField("filler" + i)).toList();
    private static final ObjectField<Numbered, long[]> OBJECT = TOPIC.objectField("object", long[].class);

    private Numbered() {}

    static Draft<Numbered> begin(Publisher publisher, long number) {
        return begin(publisher, 0, number);
    }

    /** The sender is the message's target. */
    static Draft<Numbered> begin(Publisher publisher, int sender, long number) {
        long check = check(sender, number);
        Draft<Numbered> draft =
                publisher.begin(TOPIC).to(sender).set(NUMBER, number).set(CHECK, check);
        if (isFull(number)) {
            for (int i = 0; i < FILLERS.size(); i++) {
                draft = draft.set(FILLERS.get(i), check + i);
            }
            // An array's element is not final, so only the bus's own ordering makes it visible.
            draft = draft.set(OBJECT, new long[] {check});
        }
        return draft;
    }

    /** As {@link #begin(Publisher, int, long)}. */
    static void add(TopicBatch<Numbered> batch, int sender, long number) {
        long check = check(sender, number);
        batch.add(sender).set(NUMBER, number).set(CHECK, check);
        if (isFull(number)) {
            for (int i = 0; i < FILLERS.size(); i++) {
                batch.set(FILLERS.get(i), check + i);
            }
            batch.set(OBJECT, new long[] {check});
        }
    }

    /** Returns a full batch of {@code first} and the number after it. */
    static Batch pair(Bus bus, long first) {
        Batch batch = bus.newBatch(2);
        begin(batch, first).post();
        begin(batch, first + 1).post();
        return batch;
    }

    /** Returns a full topic batch of two short messages, which go to the ring as a run: 16 more than {@code first}, and 17. */
    static TopicBatch<Numbered> fillRun(TopicBatch<Numbered> batch, long first) {
        add(batch, 0, first + 16);
        add(batch, 0, first + 17);
        return batch;
    }

    /** Returns the number of {@code message}, or {@link #TORN} if any part of it is not as it was posted. */
    static long read(Message<Numbered> message) {
        long number = message.get(NUMBER);
        long check = check(message.target(), number);
        boolean full = isFull(number);
        long[] object = message.get(OBJECT);
        boolean whole = message.get(CHECK) == check && (full ? object != null && object[0] == check : object == null);
        for (int i = 0; i < FILLERS.size(); i++) {
            whole &= message.get(FILLERS.get(i)) == (full ? check + i : 0);
        }
        return whole ? number : TORN;
    }

    private static boolean isFull(long number) {
        return (number & 63) < 16;
    }

    private static long check(long sender, long number) {
        return (number + 1) * 0x9e3779b97f4a7c15L + sender;
    }
}
