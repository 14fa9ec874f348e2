package io.tickbus.internal.schema;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Batch;
import io.tickbus.Draft;
import io.tickbus.Field;
import io.tickbus.Idle;
import io.tickbus.Inbox;
import io.tickbus.LongField;
import io.tickbus.ObjectField;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Everything;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import java.util.Comparator;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldTest extends BusFixture {
    @OnInboxAndWorker
    void everyKindOfFieldArrivesAsItWasSet(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Everything.TOPIC, m -> heard.add(Everything.read(m)));

        Everything.fill(bus.begin(Everything.TOPIC)).post();
        game.catchUp();

        assertThat(heard).containsExactly(Everything.FILLED);
    }

    @OnInboxAndWorker
    void unsetFieldReadsAsZeroFalseOrNullNeverAsAnEarlierValue(Kind kind) {
        use(builder().capacity(2));
        Recipient game = open(kind);
        game.scope().subscribe(Everything.TOPIC, m -> heard.add(Everything.read(m)));

        for (int lap = 0; lap < 3; lap++) {
            for (int n = 0; n < 2; n++) {
                Everything.fill(bus.begin(Everything.TOPIC)).post();
            }
            game.catchUp();
            heard.clear();
            bus.begin(Everything.TOPIC).post();
            bus.post(Everything.TOPIC);
            game.catchUp();

            assertThat(heard).containsExactly(Everything.unset(), Everything.unset());
        }
    }

    @Test
    void settingAFieldAgainReplacesItsValue() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Everything.TOPIC, m -> heard.add(Everything.read(m)));

        Everything.fill(bus.begin(Everything.TOPIC))
                .set(Everything.BOOLEAN, false)
                .set(Everything.INT, 0)
                .set(Everything.LONG, 0L)
                .set(Everything.FLOAT, 0f)
                .set(Everything.DOUBLE, 0d)
                .set(Everything.ENUM, null)
                .set(Everything.TEXT, null)
                .set(Everything.LIST, null)
                .post();
        inbox.drain();

        assertThat(heard).containsExactly(Everything.unset());
    }

    @Test
    void floatingPointValuesKeepTheirSignsAndExtremes() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(
                Everything.TOPIC, m -> heard.addAll(List.of(m.get(Everything.FLOAT), m.get(Everything.DOUBLE))));

        bus.begin(Everything.TOPIC)
                .set(Everything.FLOAT, -0f)
                .set(Everything.DOUBLE, Double.NaN)
                .post();
        bus.begin(Everything.TOPIC)
                .set(Everything.FLOAT, Float.NaN)
                .set(Everything.DOUBLE, Double.MIN_VALUE)
                .post();
        inbox.drain();

        assertThat(heard).containsExactly(-0f, Double.NaN, Float.NaN, Double.MIN_VALUE);
    }

    /** Each letter declares a field, and each layout comes to exactly 64 bytes. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "llllllll",
                "iiiiiiiiiiiiiiii",
                "blblblblilili",
                "ildfedlldf",
                "bibibibifefedldi",
                "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
            })
    void sixtyFourBytesFitInAnyOrderAndNoFieldDisturbsAnother(String layout) {
        Topic<Object> topic = freshTopic("field.layout");
        List<Sample> samples = upTo(layout.length()).stream()
                .map(n -> declare(topic, layout.charAt(n), "f" + n))
                .toList();
        assertMisuse(() -> topic.booleanField("extra"), "64");
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(topic, m -> samples.forEach(sample -> heard.add(m.getBoxed(sample.field))));

        for (Sample cleared : samples) {
            Draft<Object> draft = bus.begin(topic);
            for (Sample sample : samples) {
                draft = draft.setBoxed(sample.field, sample.value);
            }
            draft.setBoxed(cleared.field, cleared.zero).post();
            heard.clear();
            inbox.drain();

            assertThat(heard)
                    .isEqualTo(samples.stream()
                            .map(s -> s.equals(cleared) ? s.zero : s.value)
                            .toList());
        }
    }

    private record Sample(Field<Object> field, Object value, Object zero) {}

    private static Sample declare(Topic<Object> topic, char kind, String name) {
        return switch (kind) {
            case 'b' -> new Sample(topic.booleanField(name), true, false);
            case 'i' -> new Sample(topic.intField(name), -1, 0);
            case 'f' -> new Sample(topic.floatField(name), -Float.MAX_VALUE, 0f);
            case 'e' -> new Sample(topic.enumField(name, Idle.class), Idle.SPIN, Idle.SLEEP);
            case 'l' -> new Sample(topic.longField(name), -1L, 0L);
            default -> new Sample(topic.doubleField(name), -Double.MAX_VALUE, 0d);
        };
    }

    @Test
    void fieldDeclaredAfterAMessageWasPostedReadsAsUnset() {
        Topic<Object> topic = freshTopic("field.late");
        useFixedRing(1);
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Everything.TOPIC, m -> {});
        Everything.fill(bus.begin(Everything.TOPIC)).post();
        inbox.drain();
        bus.post(topic);

        List<LongField<Object>> late =
                upTo(8).stream().map(n -> topic.longField("f" + n)).toList();
        ObjectField<Object, String> text = topic.objectField("text", String.class);
        inbox.subscribe(topic, m -> {
            late.forEach(field -> heard.add(m.get(field)));
            assertThat(m.get(text)).isNull();
        });
        inbox.drain();

        assertThat(heard).hasSize(8).containsOnly(0L);
    }

    @Test
    void fieldDeclaredWhileADraftIsOpenCanBeSetOnIt() {
        Topic<Object> topic = freshTopic("field.open");
        Inbox inbox = bus.openInbox("game");
        Draft<Object> draft = bus.begin(topic);
        List<LongField<Object>> late =
                upTo(8).stream().map(n -> topic.longField("f" + n)).toList();
        inbox.subscribe(topic, m -> late.forEach(field -> heard.add(m.get(field))));

        draft.set(late.get(6), 5L).post();
        inbox.drain();

        assertThat(heard).containsExactly(0L, 0L, 0L, 0L, 0L, 0L, 5L, 0L);
    }

    @Test
    void anotherTopicsFieldThrowsOnADraftAndOnAMessage() {
        Topic<Everything> twin = Topic.named("field.twin");
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(twin, m -> {
            List<ThrowingCallable> reads = List.of(
                    () -> m.get(Everything.BOOLEAN),
                    () -> m.get(Everything.INT),
                    () -> m.get(Everything.LONG),
                    () -> m.get(Everything.FLOAT),
                    () -> m.get(Everything.DOUBLE),
                    () -> m.get(Everything.ENUM),
                    () -> m.get(Everything.TEXT),
                    () -> m.getBoxed(Everything.INT));
            reads.forEach(read -> assertBadArgument(read, "field.twin", "fixture.everything"));
            heard.add("checked");
        });
        Draft<Everything> draft = bus.begin(twin);

        List<ThrowingCallable> writes = List.of(
                () -> draft.set(Everything.BOOLEAN, true),
                () -> draft.set(Everything.INT, 1),
                () -> draft.set(Everything.LONG, 1L),
                () -> draft.set(Everything.FLOAT, 1f),
                () -> draft.set(Everything.DOUBLE, 1d),
                () -> draft.set(Everything.ENUM, Everything.Element.ICE),
                () -> draft.set(Everything.TEXT, ""),
                () -> draft.setBoxed(Everything.INT, 1));
        writes.forEach(write -> assertBadArgument(write, "field.twin", "fixture.everything"));
        draft.post();
        inbox.drain();

        assertThat(heard).containsExactly("checked");
    }

    @OnInboxAndWorker
    void objectsTravelByReference(Kind kind) {
        Recipient game = open(kind);
        Object cargo = new Object();
        Chat chat = new Chat("gg");
        game.scope().subscribe(Ping.TOPIC, m -> heard.add(m.get(Ping.CARGO)));
        game.scope().subscribe(Chat.TOPIC, m -> heard.add(m.value()));

        bus.begin(Ping.TOPIC).set(Ping.CARGO, cargo).post();
        bus.post(Chat.TOPIC, chat);
        bus.begin(Chat.TOPIC).value(chat).post();
        game.catchUp();

        assertThat(heard)
                .usingElementComparator(Comparator.comparingInt(System::identityHashCode))
                .containsExactly(cargo, chat, chat);
    }

    @Test
    void topicOfAValueCannotBePostedWithoutOne() {
        Inbox inbox = bus.openInbox("game");
        Timeline timeline = bus.newTimeline();
        Batch batch = bus.newBatch(4);

        List<ThrowingCallable> posts = List.of(
                () -> bus.post(Chat.TOPIC),
                () -> bus.begin(Chat.TOPIC).post(),
                () -> bus.begin(Chat.TOPIC).tryPost(),
                () -> bus.begin(Chat.TOPIC).tryPost(1, SECONDS),
                () -> bus.begin(Chat.TOPIC).postAfter(timeline, 0),
                () -> bus.begin(Chat.TOPIC).postEvery(timeline, 1),
                () -> batch.post(Chat.TOPIC),
                () -> batch.begin(Chat.TOPIC).tryPost());
        posts.forEach(post -> assertMisuse(post, "fixture.chat", "value"));
        batch.flush();
        timeline.advance(1);

        assertThat(inbox.drain()).isZero();
    }

    @Test
    void namedTopicHasNoValue() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Ping.TOPIC, m -> {
            assertMisuse(m::value, "fixture.ping", "value");
            heard.add("checked");
        });

        assertMisuse(() -> bus.post(Ping.TOPIC, new Ping() {}), "fixture.ping", "value");
        assertMisuse(() -> bus.begin(Ping.TOPIC).value(new Ping() {}), "fixture.ping", "value");
        bus.begin(Ping.TOPIC).set(Ping.CARGO, "not a value").post();
        inbox.drain();

        assertThat(heard).containsExactly("checked");
    }

    @Test
    void twoObjectFieldsHoldTwoObjects() {
        Topic<Void> topic = freshTopic("field.pair");
        ObjectField<Void, String> left = topic.objectField("left", String.class);
        ObjectField<Void, String> right = topic.objectField("right", String.class);
        Inbox pairs = bus.openInbox("pairs");
        pairs.subscribe(topic, m -> heard.add(m.get(left) + " " + m.get(right)));

        bus.begin(topic).set(left, "sword").set(right, "shield").post();
        bus.begin(topic).set(right, "torch").post();
        pairs.drain();

        assertThat(heard).containsExactly("sword shield", "null torch");
    }
}
