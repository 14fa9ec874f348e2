package io.tickbus;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Way;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Drafts and messages are reused, and nothing of one use may show in another. */
class StaleStateTest extends BusFixture {
    private static final Topic<StaleStateTest> WIDE = Topic.named("test.wide");
    private static final IntField<StaleStateTest> INT = WIDE.intField("int");
    private static final LongField<StaleStateTest> LONG = WIDE.longField("long");
    private static final FloatField<StaleStateTest> FLOAT = WIDE.floatField("float");
    private static final DoubleField<StaleStateTest> DOUBLE = WIDE.doubleField("double");
    private static final BooleanField<StaleStateTest> BOOLEAN = WIDE.booleanField("boolean");
    private static final EnumField<StaleStateTest, Kind> ENUM = WIDE.enumField("enum", Kind.class);
    private static final ObjectField<StaleStateTest, String> FIRST = WIDE.objectField("first", String.class);
    private static final ObjectField<StaleStateTest, String> SECOND = WIDE.objectField("second", String.class);

    private static final String UNSET = "[no target, 0, 0, 0.0, 0.0, false, null, null, null]";
    private static final String SEVENS = "[7, 7, 7, 7.0, 7.0, true, WORKER, 7, 7]";

    @OnInboxAndWorker
    void draftAbandonedByAnExceptionLeavesNoTrace(Kind kind) throws Exception {
        Bus bus = bus(8);
        Recipient receiver = kind.open(bus);
        List<String> heard = new ArrayList<>();
        receiver.scope().subscribe(WIDE, m -> heard.add(read(m)));

        for (Way way : Way.values()) {
            way.post(bus, publisher -> {
                assertThatThrownBy(() -> filled(publisher, 7)
                                .set(INT, Integer.parseInt("seven"))
                                .post())
                        .isInstanceOf(NumberFormatException.class);
                return publisher.begin(WIDE);
            });
        }
        receiver.deliver();

        assertThat(heard).hasSize(Way.values().length).containsOnly(UNSET);
    }

    @OnInboxAndWorker
    void reusedSlotShowsNothingOfItsEarlierMessage(Kind kind) throws Exception {
        Bus bus = bus(8);
        Recipient receiver = kind.open(bus);
        List<String> heard = new ArrayList<>();
        receiver.scope().subscribe(WIDE, m -> heard.add(read(m)));

        for (Way way : Way.values()) {
            for (int slot = 0; slot < 8; slot++) {
                way.post(bus, publisher -> filled(publisher, 7));
            }
            receiver.deliver();
            way.post(bus, publisher -> publisher.begin(WIDE));
            bus.post(WIDE);
            receiver.deliver();

            assertThat(heard.subList(0, 8)).containsOnly(SEVENS);
            assertThat(heard.subList(8, heard.size())).as("%s", way).containsExactly(UNSET, UNSET);
            heard.clear();
        }
    }

    @OnInboxAndWorker
    void handlerThatPostsStillReadsItsOwnMessage(Kind kind) throws Exception {
        for (Way way : Way.growing()) {
            Bus bus = bus(8);
            Recipient receiver = kind.open(bus);
            List<String> reads = new ArrayList<>();
            receiver.scope().subscribe(WIDE, 7, m -> {
                // Enough to come round to this message's slot, and to grow the ring.
                for (int i = 0; i < 20; i++) {
                    way.post(bus, publisher -> filled(publisher, 9));
                    reads.add(read(m));
                }
            });
            receiver.scope().subscribe(WIDE, 7, m -> reads.add(read(m)));

            filled(bus, 7).post();
            receiver.catchUp();

            assertThat(reads).as("%s", way).hasSize(21).containsOnly(SEVENS);
        }
    }

    @OnInboxAndWorker
    void keptMessageRefusesEveryUseAndPointsToCopy(Kind kind) throws Exception {
        Bus bus = bus(8);
        Recipient receiver = kind.open(bus);
        List<Message<StaleStateTest>> kept = new ArrayList<>();
        receiver.scope().subscribe(WIDE, m -> kept.addAll(List.of(m, m.copy())));
        filled(bus, 7).post();
        receiver.deliver();

        List<Function<Message<StaleStateTest>, ?>> uses = List.of(
                Message::topic,
                Message::hasTarget,
                Message::target,
                Message::value,
                Message::copy,
                m -> m.is(WIDE),
                m -> m.as(WIDE),
                m -> m.get(INT),
                m -> m.get(LONG),
                m -> m.get(FLOAT),
                m -> m.get(DOUBLE),
                m -> m.get(BOOLEAN),
                m -> m.get(ENUM),
                m -> m.get(FIRST),
                m -> m.getBoxed(INT));
        assertThat(uses)
                .allSatisfy(use ->
                        refused(() -> assertThat(use.apply(kept.get(0))).isNull(), "copy()"));
        refused(kept.get(0)::consume, "copy()");
        assertThat(read(kept.get(1))).isEqualTo(SEVENS);
    }

    @OnInboxAndWorker
    void spentDraftRefusesEveryUseAndPointsToBegin(Kind kind) throws Exception {
        Bus bus = bus(8);
        Recipient receiver = kind.open(bus);
        List<String> heard = new ArrayList<>();
        receiver.scope().subscribe(WIDE, m -> heard.add(read(m)));
        Timeline timeline = bus.newTimeline();

        for (Way way : Way.values()) {
            AtomicReference<Draft<StaleStateTest>> kept = new AtomicReference<>();
            way.post(bus, publisher -> kept.updateAndGet(none -> filled(publisher, 7)));
            Draft<StaleStateTest> spent = kept.get();

            List<Callable<?>> uses = List.of(
                    () -> spent.to(1),
                    () -> spent.set(INT, 1),
                    () -> spent.set(LONG, 1L),
                    () -> spent.set(FLOAT, 1f),
                    () -> spent.set(DOUBLE, 1d),
                    () -> spent.set(BOOLEAN, false),
                    () -> spent.set(ENUM, Kind.INBOX),
                    () -> spent.set(FIRST, "1"),
                    () -> spent.setBoxed(INT, 1),
                    () -> spent.value(this),
                    spent::tryPost,
                    () -> spent.tryPost(1, SECONDS),
                    () -> spent.postAfter(timeline, 1),
                    () -> spent.postEvery(timeline, 1));
            assertThat(uses).allSatisfy(use -> refused(use::call, "begin"));
            refused(spent::post, "begin");
        }
        receiver.deliver();

        assertThat(heard).hasSize(Way.values().length).containsOnly(SEVENS);
        assertThat(timeline.pending()).isZero();
    }

    private static void refused(ThrowingCallable use, String remedy) {
        assertThatIllegalStateException().isThrownBy(use).withMessageContaining(remedy);
    }

    private static Draft<StaleStateTest> filled(Publisher publisher, int digit) {
        return publisher
                .begin(WIDE)
                .to(digit)
                .set(INT, digit)
                .set(LONG, digit)
                .set(FLOAT, digit)
                .set(DOUBLE, digit)
                .set(BOOLEAN, true)
                .set(ENUM, Kind.WORKER)
                .set(FIRST, "" + digit)
                .set(SECOND, "" + digit);
    }

    private static String read(Message<StaleStateTest> m) {
        Object target = m.hasTarget() ? m.target() : "no target";
        return Arrays.toString(new Object[] {
            target,
            m.get(INT),
            m.get(LONG),
            m.get(FLOAT),
            m.get(DOUBLE),
            m.get(BOOLEAN),
            m.get(ENUM),
            m.get(FIRST),
            m.get(SECOND)
        });
    }
}
