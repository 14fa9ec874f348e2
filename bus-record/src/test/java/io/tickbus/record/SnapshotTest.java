package io.tickbus.record;

import static io.tickbus.record.harness.Topics.CHAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.Inbox;
import io.tickbus.InboxBuilder;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.record.harness.Jvm;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Press;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
    private final Bus bus = Bus.create();
    private final Timeline timeline = bus.newTimeline();

    static final class Load {
        public static void main(String[] arguments) throws IOException {
            Topics.declare();
            try (Bus bus = Bus.create();
                    InputStream in = Files.newInputStream(Path.of(arguments[0]))) {
                Timeline timeline = bus.newTimeline();
                Snapshot.read(in, bus, timeline);
                System.out.print(future(bus, timeline));
            }
        }
    }

    /** Returns the retained chat, and what fires in the next 25 ticks. */
    static String future(Bus bus, Timeline timeline) {
        StringBuilder text = new StringBuilder(bus.retained(CHAT) + "\n");
        Inbox inbox = bus.inbox("future").open();
        inbox.subscribeAll(message -> text.append(timeline.now() + " " + message + "\n"));
        timeline.advance(25, inbox);
        return text.toString();
    }

    @AfterEach
    void close() {
        bus.close();
    }

    @Test
    void aHalfRunTimerFiresAtTheSameTicksInANewJvm(@TempDir Path folder) throws Exception {
        bus.begin(Count.TOPIC).to(3).set(Count.N, 1).postEvery(timeline, 10);
        bus.begin(Press.TOPIC).set(Press.CODE, 2).postAfter(timeline, 30);
        bus.begin(CHAT).value("state").retain().post();
        timeline.advance(15);
        Path file = Files.write(folder.resolve("save"), save(timeline));

        Jvm.Outcome loaded = Jvm.run(Load.class, file);

        assertThat(loaded.output()).isEqualTo(future(bus, timeline)).isEqualTo("""
                [chat{value=state}]
                20 count{to=3, n=1}
                30 count{to=3, n=1}
                30 key{code=2}
                40 count{to=3, n=1}
                """);
    }

    @Test
    void readReplacesValuesAndTimersAndMapsTheIds() throws IOException {
        Timeline second = bus.newTimeline();
        long first = bus.begin(Count.TOPIC).postAfter(timeline, 5);
        long other = bus.begin(Count.TOPIC).postAfter(second, 9);
        bus.begin(CHAT).to(1).value("saved").retain().post();
        byte[] saved = save(timeline, second);
        bus.begin(CHAT).to(2).value("later").retain().post();
        long later = bus.begin(Press.TOPIC).postAfter(timeline, 50);
        timeline.advance(7);

        LongUnaryOperator ids = Snapshot.read(new ByteArrayInputStream(saved), bus, timeline, second);

        assertThat(bus.retained(CHAT)).hasToString("[chat{to=1, value=saved}]");
        assertThat(timeline.now()).isZero();
        assertThat(timeline.pending()).isOne();
        assertThat(timeline.remaining(ids.applyAsLong(first))).isEqualTo(5);
        assertThat(second.remaining(ids.applyAsLong(other))).isEqualTo(9);
        assertThat(ids.applyAsLong(later)).isZero();
    }

    @Test
    void readTakesOnlyItsOwnBytesHoweverManyBlocks() throws IOException {
        for (int target = 0; target < 60_000; target++) {
            bus.begin(Count.TOPIC).to(target).set(Count.N, target).retain().post();
        }
        List<?> before = bus.retained(Count.TOPIC);
        byte[] saved = save();
        InputStream in = new ByteArrayInputStream(Arrays.copyOf(saved, saved.length + 3));
        bus.forget(Count.TOPIC);

        Snapshot.read(in, bus);

        assertThat(in.available()).isEqualTo(3);
        assertThat(bus.retained(Count.TOPIC).equals(before)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void moreValuesThanTheBusHoldsMessagesAreLoadedAndHeardInOrder(boolean onlyThatTopic) throws IOException {
        int values = Integer.getInteger("tickbus.test.values", 1024);
        for (int target = 0; target < values; target++) {
            bus.begin(Count.TOPIC).to(target).set(Count.N, target).retain().post();
        }
        byte[] saved = save();
        Bus.Builder builder =
                values > 1024 ? Bus.builder() : Bus.builder().capacity(16).maxCapacity(64);
        try (Bus small = builder.build()) {
            InboxBuilder options = small.inbox("main");
            Inbox main = (onlyThatTopic ? options.only(Count.TOPIC) : options).open();
            int[] heard = {0};
            main.subscribe(Count.TOPIC, count -> assertThat(count.get(Count.N)).isEqualTo(heard[0]++));

            Snapshot.read(new ByteArrayInputStream(saved), small);

            assertThat(small.retained(Count.TOPIC)).hasSize(values);
            small.post(CHAT, "there is room for other topics");
            assertThatThrownBy(() -> Snapshot.read(new ByteArrayInputStream(saved), small))
                    .as("a second load, with nothing drained")
                    .isInstanceOf(BusFullException.class);
            while (main.backlog() > 0) {
                main.drain();
            }
            assertThat(heard[0]).isEqualTo(values);
        }
    }

    @Test
    void aLoadThatFailsChangesNothing() throws IOException {
        bus.begin(CHAT).value("saved").retain().post();
        bus.begin(Count.TOPIC).postEvery(timeline, 4);
        byte[] saved = save(timeline);
        bus.begin(CHAT).value("current").retain().post();
        timeline.advance(6);
        byte[] current = save(timeline);
        Inbox inbox = bus.inbox("main").open();
        Timeline closed = bus.newTimeline();
        closed.close();

        for (int at = 0; at < saved.length; at++) {
            byte[] flipped = saved.clone();
            flipped[at] ^= 0x10;
            assertRefused(flipped, timeline);
            assertRefused(Arrays.copyOf(saved, at), timeline);
        }
        assertRefused(saved);
        assertRefused(saved, timeline, bus.newTimeline());
        assertThatThrownBy(() -> Snapshot.read(new ByteArrayInputStream(saved), bus, closed))
                .isInstanceOf(IllegalStateException.class);

        assertThat(save(timeline)).isEqualTo(current);
        assertThat(inbox.drain()).isZero();
    }

    @Test
    void aSaveThatFailsWritesNothing() {
        bus.begin(Topic.of("snapshot.task", Runnable.class)).value(() -> {}).postAfter(timeline, 1);
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        assertThatThrownBy(() -> Snapshot.write(out, bus, timeline))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("\"snapshot.task\"");
        assertThat(out.size()).isZero();
    }

    private void assertRefused(byte[] bytes, Timeline... timelines) {
        assertThatThrownBy(() -> Snapshot.read(new ByteArrayInputStream(bytes), bus, timelines))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith("cannot read the snapshot: ");
    }

    private byte[] save(Timeline... timelines) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Snapshot.write(out, bus, timelines);
        return out.toByteArray();
    }
}
