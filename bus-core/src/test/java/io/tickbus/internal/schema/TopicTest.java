package io.tickbus.internal.schema;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Field;
import io.tickbus.Idle;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Ping;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopicTest extends BusFixture {
    enum Element {
        FIRE
    }

    @ParameterizedTest
    @CsvSource({"a, af63dc4c8601ec8c", "foobar, 85944171f73967e8", "é, 0ac21707b7181e01"})
    void idIsTheFnv1aHashOfTheNamesUtf8Bytes(String name, String hash) {
        Topic<Object> topic = Topic.named(name);

        assertThat(topic.name()).isEqualTo(name);
        assertThat(topic.id()).isEqualTo(Long.parseUnsignedLong(hash, 16));
    }

    @Test
    void twoNamesWithOneHashAreRefusedNamingBoth() {
        String first = "8yn0iYCKYHlIj4-BwPqk";
        String second = "GReLUrM4wMqfg9yzV3KQ";
        Topic<Object> topic = Topic.named(first);

        assertThat(topic.id()).isEqualTo(0x4eac0c95540867e4L);
        assertBadArgument(() -> Topic.named(second), first, second, "rename");
        assertBadArgument(() -> Topic.of(second, String.class), first, second);
        assertThat(Topic.find(second)).isEmpty();
        assertThat(Topic.find(topic.id())).containsSame(topic);
    }

    @Test
    void namesThatCollideIn32BitsAreDifferentTopics() {
        Topic<Object> spell = Topic.named("item.spell.created");
        Topic<Object> dash = Topic.named("dungeon.dash.failed");
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(spell, note("spell"));
        inbox.subscribe(dash, note("dash"));

        bus.post(dash);
        inbox.drain();

        assertThat(heard).containsExactly("dash");
    }

    @Test
    void declaringANameAgainGivesTheSameTopicAndWorkingFields() {
        Topic<Ping> again = Topic.named(Ping.TOPIC.name());
        Topic<Object> first = freshTopic("topic.again");
        IntField<Object> old = first.intField("n");
        IntField<Object> fresh = Topic.named(first.name()).intField("n");
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(first, m -> heard.add(m.get(old)));
        inbox.subscribe(first, m -> heard.add(m.get(fresh)));

        bus.begin(first).set(old, 1).post();
        bus.begin(first).set(fresh, 2).post();
        inbox.drain();

        assertThat(again).isSameAs(Ping.TOPIC);
        assertThat(Topic.of(Chat.TOPIC.name(), Chat.class)).isSameAs(Chat.TOPIC);
        assertThat(heard).containsExactly(1, 1, 2, 2);
        assertThat(first.fields()).containsExactly(fresh);
    }

    @Test
    void oneFieldNameWithTwoTypesIsRefusedNamingBoth() {
        Topic<Object> topic = freshTopic("topic.clash");
        List<Field<Object>> fields = List.of(
                topic.intField("amount"),
                topic.enumField("kind", Element.class),
                topic.objectField("who", String.class));

        assertBadArgument(() -> topic.floatField("amount"), "amount", "int", "float");
        assertBadArgument(() -> topic.enumField("kind", Idle.class), "kind", "Element", "Idle");
        assertBadArgument(() -> topic.objectField("who", Thread.class), "who", "String", "Thread");
        assertBadArgument(() -> topic.objectField("kind", Element.class), "kind");
        assertThat(topic.fields()).isEqualTo(fields);
    }

    @Test
    void oneNameCannotBeDeclaredBothWays() {
        assertBadArgument(() -> Topic.of(Ping.TOPIC.name(), String.class), "fixture.ping");
        assertBadArgument(() -> Topic.named(Chat.TOPIC.name()), "fixture.chat");
        assertThat(Ping.TOPIC.valueType()).isEmpty();
        assertThat(Chat.TOPIC.valueType()).contains(Chat.class);
    }

    @Test
    void oneNameCannotCarryTwoTypesOfValue() {
        assertBadArgument(() -> Topic.of(Chat.TOPIC.name(), String.class), "fixture.chat", "harness.Chat", "String");
        assertThat(Chat.TOPIC.valueType()).contains(Chat.class);
    }

    @Test
    void topicOfAValueHasNoFields() {
        assertMisuse(() -> Chat.TOPIC.intField("n"), "fixture.chat", "named");
        assertMisuse(() -> Chat.TOPIC.objectField("o", String.class), "fixture.chat");
        assertThat(Chat.TOPIC.fields()).isEmpty();
    }

    @Test
    void topicHoldsSixtyFourBytesOfPrimitivesAndFourObjects() {
        Topic<Object> topic = freshTopic("topic.room");
        List<LongField<Object>> longs =
                upTo(8).stream().map(i -> topic.longField("l" + i)).toList();
        ObjectField<Object, String> left = topic.objectField("left", String.class);
        ObjectField<Object, String> up = topic.objectField("up", String.class);
        ObjectField<Object, String> down = topic.objectField("down", String.class);
        ObjectField<Object, String> right = topic.objectField("right", String.class);

        assertMisuse(() -> topic.booleanField("extra"), "topic.room", "extra", "64");
        assertMisuse(() -> topic.objectField("fifth", String.class), "topic.room", "fifth");

        assertThat(topic.fields())
                .hasSize(12)
                .containsAll(longs)
                .endsWith(right)
                .contains(left, up, down);
        assertThat(topic.longField("l7"))
                .as("declared again, a field takes no more room")
                .isEqualTo(longs.get(7));
    }

    @Test
    void fieldsAreListedInTheOrderDeclaredAndTheListIsReadOnly() {
        List<Field<Ping>> fields = Ping.TOPIC.fields();

        assertThat(fields).extracting(Field::name).containsExactly("n", "cargo");
        assertThat(fields).isUnmodifiable();
    }

    @Test
    void topicsCanBeListedAndFoundByNameOrId() {
        Topic<Object> topic = freshTopic("topic.listed");

        assertThat(Topic.all()).containsOnlyOnce(topic);
        assertThat(Topic.find(topic.name())).containsSame(topic);
        assertThat(Topic.find(topic.id())).containsSame(topic);
        assertThat(Topic.find(topic.id() + 1)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"topic.never-declared", "", " "})
    void lookingForAnUnknownNameFindsNothingAndDeclaresNothing(String name) {
        assertThat(Topic.find(name)).isEmpty();
        assertThat(Topic.all()).extracting(Topic::name).doesNotContain(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "\t"})
    void blankNameIsRefused(String name) {
        assertBadArgument(() -> Topic.named(name), "blank");
        assertBadArgument(() -> Topic.of(name, String.class), "blank");
        assertBadArgument(() -> Ping.TOPIC.intField(name), "blank");
    }

    @Test
    void nameHasAtMost256Characters() {
        String longest = "topic." + "x".repeat(250);
        Topic<Object> topic = Topic.named(longest);

        assertThat(topic.intField(longest).name()).isEqualTo(longest);
        assertBadArgument(() -> Topic.named(longest + "x"), "topic.xxx", "257", "256");
        assertBadArgument(() -> topic.intField(longest + "x"), "257", "256");
    }

    @Test
    void threadsThatDeclareAtOnceGetOneTopicWithAllTheirFields() throws Exception {
        String name = freshTopic("topic.raced").name() + ".undeclared";
        Gate start = newGate();
        List<Background<Field<Object>>> threads = new ArrayList<>();
        for (int n : upTo(8)) {
            threads.add(Background.call(() -> {
                start.pass();
                return Topic.named(name).longField("f" + n);
            }));
        }
        start.open();

        List<Field<Object>> declared = new ArrayList<>();
        for (Background<Field<Object>> thread : threads) {
            declared.add(thread.join());
        }
        assertThat(Topic.named(name).fields()).containsExactlyInAnyOrderElementsOf(declared);
    }

    @Test
    @SuppressWarnings("unchecked") // As a script would call it, with no compiler to check the type.
    void typeThatNoValueCouldHaveIsRefused() {
        Topic<Object> topic = freshTopic("topic.types");

        assertThat(Topic.of("topic.primitive", int.class).valueType())
                .as("taken as its wrapper")
                .contains(Integer.class);
        assertBadArgument(() -> topic.objectField("o", int.class), "int", "wrapper");
        assertBadArgument(
                () -> topic.enumField("e", (Class<Element>) (Class<?>) String.class), "String", "objectField");
        assertThat(topic.fields()).isEmpty();
    }
}
