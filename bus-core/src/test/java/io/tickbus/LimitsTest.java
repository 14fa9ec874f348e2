package io.tickbus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Generation;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each limit can be reached, and what is past it or makes no sense is refused without harm to the bus. */
class LimitsTest extends BusFixture {
    private Inbox inbox;

    @BeforeEach
    void openInboxOnASmallRing() {
        use(builder(8));
        inbox = bus.openInbox("game");
    }

    @AfterEach
    void busIsUnharmed() {
        inbox.drain();
        List<Integer> heard = Ping.heardBy(inbox);
        Ping.post(bus, 0, 20);
        assertThat(inbox.drain()).isEqualTo(20);
        assertThat(heard).isEqualTo(Ping.range(0, 20));
    }

    @Test
    void nameHasOneTo256Characters() {
        Topic<Void> owner = Topic.named("test.limits.names");
        Map<String, Consumer<String>> declarations = Map.of(
                "topic", name -> assertThat(Topic.named(name).name()).isEqualTo(name),
                "value", name -> assertThat(Topic.of(name, String.class).name()).isEqualTo(name),
                "field", name -> assertThat(owner.intField(name).name()).isEqualTo(name),
                "inbox", name -> bus.openInbox(name).close(),
                "worker", name -> bus.startWorker(name).close());

        declarations.forEach((what, declare) -> {
            String longest = ("test.limits." + what + "x".repeat(256)).substring(0, 256);
            declare.accept(longest);

            badArgument(Executors.callable(() -> declare.accept(longest + "x")), "test.limits." + what, "256");
            badArgument(Executors.callable(() -> declare.accept("huge\n".repeat(1_000_000))), "huge", "256");
            badArgument(Executors.callable(() -> declare.accept("")), "name");
            badArgument(Executors.callable(() -> declare.accept(" \t\n")), "name");
            assertThatNullPointerException()
                    .isThrownBy(() -> declare.accept(null))
                    .withMessageContaining("name");
        });
    }

    @Test
    void topicHolds64BytesAndFourObjects() {
        Topic<Void> topic = Topic.named("test.limits.brim");
        Map<Field<Void>, Object> values = new LinkedHashMap<>();
        // Small fields come between large ones, so that any padding would use up room.
        for (int i = 0; i < 4; i++) {
            values.put(topic.booleanField("boolean" + i), i != 2);
            values.put(topic.longField("long" + i), Long.MIN_VALUE + i);
        }
        values.put(topic.intField("int"), -1);
        values.put(topic.doubleField("double"), -Math.PI);
        values.put(topic.floatField("float"), -1.5f);
        values.put(topic.doubleField("last double"), Double.MAX_VALUE);
        values.put(topic.enumField("enum", Kind.class), Kind.WORKER);
        values.put(topic.objectField("first", String.class), "one");
        values.put(topic.objectField("second", String.class), "two");
        values.put(topic.objectField("third", String.class), "three");
        values.put(topic.objectField("fourth", String.class), "four");

        refused(RuntimeException.class, () -> topic.booleanField("spare"), "test.limits.brim", "spare", "64");
        refused(RuntimeException.class, () -> topic.objectField("fifth", String.class), "test.limits.brim", "fifth");

        Map<Field<Void>, Object> heard = new HashMap<>();
        inbox.subscribe(topic, m -> topic.fields().forEach(field -> heard.put(field, m.getBoxed(field))));
        Draft<Void> draft = bus.begin(topic);
        for (Map.Entry<Field<Void>, Object> value : values.entrySet()) {
            draft = draft.setBoxed(value.getKey(), value.getValue());
        }
        draft.post();
        inbox.drain();
        assertThat(heard).isEqualTo(values);
    }

    @Test
    void capacityIsAPowerOfTwoUpToFourMillion() {
        Map<Integer, String> fixes = Map.of(0, "1", -8, "1", 1000, "1024", 1 << 23, "4194304", 1 << 30, "4194304");
        fixes.forEach((bad, fix) -> {
            badArgument(() -> Bus.builder().capacity(bad).build(), "capacity", bad.toString(), fix);
            badArgument(() -> Bus.builder().maxCapacity(bad).build(), "maxCapacity", bad.toString(), fix);
        });
        badArgument(() -> Bus.builder().capacity(64).maxCapacity(32).build(), "64", "32");

        Bus smallest = bus(builder(1).maxCapacity(1 << 22));
        Inbox receiver = smallest.openInbox("game");
        List<Integer> heard = Ping.heardBy(receiver);
        Ping.post(smallest, 0, 5);
        receiver.drain();
        assertThat(heard).isEqualTo(Ping.range(0, 5));
    }

    @Test
    void batchHoldsOneToCapacityMessages() {
        badArgument(() -> bus.newBatch(0), "0", "8");
        badArgument(() -> bus.newBatch(9), "9", "8");

        for (int size : List.of(1, 8)) {
            try (Batch batch = bus.newBatch(size)) {
                Ping.post(batch, 0, size);
                assertThat(inbox.drain()).isZero();
                assertThat(batch.tryFlush()).isTrue();
                assertThat(inbox.drain()).isEqualTo(size);
            }
        }
    }

    @Test
    void busHas1024InboxesOpenAtMost() {
        List<Inbox> others = IntStream.range(1, 1_024)
                .mapToObj(i -> bus.openInbox("inbox " + i))
                .toList();

        refused(IllegalStateException.class, () -> bus.openInbox("extra"), "extra", "1024", "close");
        refused(IllegalStateException.class, () -> bus.startWorker("extra"), "extra", "1024", "close");

        bus.post(Ping.TOPIC);
        assertThat(others).allMatch(other -> other.drain() == 1);
        others.get(0).close();
        bus.openInbox("extra").close();
        others.forEach(Inbox::close);
    }

    @OnInboxAndWorker
    void nameOfAnOpenInboxIsRefusedUntilItCloses(Kind kind) {
        Recipient first = kind.open(bus, "taken");

        badArgument(() -> bus.openInbox("taken"), "taken", "name");
        badArgument(() -> bus.startWorker("taken"), "taken", "name");

        first.scope().close();
        kind.open(bus, "taken").scope().close();
    }

    @Test
    void negativeLimitOrTimeIsRefused() {
        Timeline timeline = bus.newTimeline();
        timeline.advance(10);

        badArgument(() -> inbox.drain(-3), "limit", "-3");
        badArgument(Executors.callable(() -> timeline.advance(-3)), "-3");
        badArgument(Executors.callable(() -> timeline.advance(Long.MAX_VALUE)), "" + Long.MAX_VALUE);
        badArgument(() -> Ping.draft(bus, 0).postAfter(timeline, -3), "-3");
        badArgument(() -> Ping.draft(bus, 0).postAfter(timeline, Long.MAX_VALUE), "" + Long.MAX_VALUE);
        badArgument(() -> Ping.draft(bus, 0).postEvery(timeline, -3), "-3");
        badArgument(() -> Ping.draft(bus, 0).postEvery(timeline, 0), "0");
        badArgument(() -> Bus.builder().closeTimeout(Duration.ofSeconds(-3)).build(), "closeTimeout", "-3");

        assertThat(timeline.now()).isEqualTo(10);
        assertThat(timeline.pending()).isZero();
    }

    @Test
    @Tag(OwnJvm.TAG)
    @Tag(Generation.IRRELEVANT)
    void topicsTimersAndSlotsMadeWithoutEndStopAtTheirLimits() throws Exception {
        List<String> lines = OwnJvm.run(Exhaustion.class, "-Xms2g", "-Xmx2g", "-Xmn1800m")
                .lines()
                .toList();

        assertThat(lines).hasSize(3);
        assertThat(lines.get(0))
                .startsWith("65536 topics, then IllegalStateException:")
                .contains("made.up.65536", "target");
        assertThat(lines.get(1)).matches("4194303 timers, then IllegalStateException:.*4,?194,?303.*");
        assertThat(lines.get(2))
                .startsWith("4194304 slots, then BusFullException:")
                .contains("game");
    }

    private static void badArgument(Callable<?> call, String... words) {
        refused(IllegalArgumentException.class, call, words);
    }

    private static void refused(Class<? extends RuntimeException> type, Callable<?> call, String... words) {
        Throwable refusal = catchThrowable(call::call);
        assertThat(refusal).isInstanceOf(type);
        assertThat(refusal.getMessage().replace(",", ""))
                .contains(words)
                .hasSizeLessThan(1_000)
                .doesNotContainPattern("\\p{Cntrl}");
    }
}
