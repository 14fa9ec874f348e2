package io.tickbus.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Heap;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Waits;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.schema.Envelope;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What becomes of the replaced values that were kept for a reader, and of the keys when memory runs out. */
class RetainedTopicTest extends BusFixture {
    private static final int FRAME = 8192;

    private Payload message;
    private RetainedTopic topic;
    private long sequence;

    @BeforeEach
    void retainOneValue() {
        draft(0).retain().post();
        message = Envelope.contentsOf(bus.retained(Ping.TOPIC).get(0));
        topic = new RetainedTopic(message.topicIndex());
        topic.note(message, sequence, false);
    }

    /** Replaces the value while a reader lags, lets it catch up, and returns the objects that held the history. */
    private List<RetainedValue> lagBy(int posts) {
        for (int i = 0; i < posts; i++) {
            topic.note(message, ++sequence, true);
        }
        List<RetainedValue> latest = new ArrayList<>();
        topic.collect(RetainedKeys.ALL, sequence, latest);
        List<RetainedValue> history = new ArrayList<>();
        for (RetainedValue old = latest.get(0).older; old != null; old = old.older) {
            history.add(old);
        }
        assertThat(history.size()).isEqualTo(posts);
        assertThat(topic.dropHistoryTo(sequence)).as("history is left").isFalse();
        return history;
    }

    @Test
    void sparesOfALongStallAreGivenBack() {
        List<WeakReference<RetainedValue>> history =
                lagBy(8 * FRAME).stream().map(WeakReference::new).toList();

        Waits.await("no more than a frame's spares are left", () -> {
            System.gc();
            return history.stream().filter(old -> !old.refersTo(null)).count() <= FRAME + 2;
        });
    }

    @Test
    void sparesOfAFrameServeEveryLaterFrame() {
        Set<RetainedValue> made = Collections.newSetFromMap(new IdentityHashMap<>());

        for (int frame = 0; frame < 4; frame++) {
            made.addAll(lagBy(FRAME));
        }

        assertThat(made.size()).isEqualTo(FRAME);
    }

    @Test
    @Tag(OwnJvm.TAG)
    void firstKeyThatFindsNoMemoryLeavesEveryLaterKeyFindable() throws Exception {
        assertThat(OwnJvm.run(FirstKey.class, Heap.smallAndExact()).lines())
                .contains("cut short, then 40 keys")
                .allMatch(line -> line.endsWith(" 40 keys"));
    }

    static final class FirstKey {
        private FirstKey() {}

        public static void main(String[] args) {
            Heap heap = new Heap();
            Payload message = new Payload();
            message.reset(Header.of(1) | Header.RETAINED, 1);
            retainFortyKeysTwice(new RetainedTopic(1), message);
            for (int spare = 0; spare < 600; spare += 24) {
                RetainedTopic topic = new RetainedTopic(1);
                boolean fitted = false;
                heap.fill(spare);
                try {
                    topic.note(message, 0, false);
                    fitted = true;
                } catch (OutOfMemoryError cutShort) {
                    // It is noted again below.
                }
                heap.free();
                retainFortyKeysTwice(topic, message);
                System.out.println((fitted ? "fitted" : "cut short") + ", then " + topic.size + " keys");
            }
        }

        private static void retainFortyKeysTwice(RetainedTopic topic, Payload message) {
            for (int sequence = 0; sequence < 80; sequence++) {
                message.putTarget(sequence % 40);
                topic.note(message, sequence, false);
            }
        }
    }
}
