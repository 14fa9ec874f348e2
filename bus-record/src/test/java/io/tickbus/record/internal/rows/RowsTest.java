package io.tickbus.record.internal.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.IntField;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Internals;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.harness.Topics.Element;
import io.tickbus.record.harness.Topics.Every;
import io.tickbus.record.harness.Topics.Loot;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;

class RowsTest {
    private static final ObjectCodec OBJECTS = new ObjectCodec(ObjectCodec.LATEST, Trips.NONE, 1000);

    private final Bus bus = Bus.create();

    @AfterProperty
    void close() {
        bus.close();
    }

    @Provide
    Arbitrary<List<Message<?>>> messages() {
        Arbitrary<String> texts = Arbitraries.strings().ofMaxLength(20);
        Arbitrary<Loot> loot = Combinators.combine(
                        texts,
                        Arbitraries.integers(),
                        Arbitraries.of(Element.class).list().ofMaxSize(3))
                .as(Loot::new);
        Arbitrary<Message<?>> every = Combinators.combine(
                        Arbitraries.longs().injectNull(0.3),
                        Arbitraries.integers(),
                        Arbitraries.longs(),
                        Arbitraries.integers().map(Float::intBitsToFloat),
                        Arbitraries.longs().map(Double::longBitsToDouble),
                        Arbitraries.of(true, false),
                        Arbitraries.of(Element.class).injectNull(0.2),
                        loot.injectNull(0.5))
                .as((target, i, l, f, d, b, e, o) -> {
                    Draft<Every> draft = bus.begin(Every.TOPIC)
                            .set(Every.INT, i)
                            .set(Every.LONG, l)
                            .set(Every.FLOAT, f)
                            .set(Every.DOUBLE, d)
                            .set(Every.BOOLEAN, b)
                            .set(Every.ENUM, e)
                            .set(Every.LOOT, o);
                    return message(target == null ? draft : draft.to(target));
                });
        Arbitrary<Message<?>> chat =
                texts.map(text -> message(bus.begin(Topics.CHAT).value(text)));
        return Arbitraries.oneOf(List.of(every, chat)).list().ofMaxSize(20);
    }

    @Property(seed = "12", tries = 500)
    void messagesComeBackEqual(@ForAll("messages") List<Message<?>> messages) throws CodecException {
        RowWriter writer = new RowWriter(OBJECTS);
        ByteWriter out = new ByteWriter(1);
        for (Message<?> message : messages) {
            writer.write(message, RowWriter.PLAIN, null, out);
        }

        assertThat(read(out.toArray())).isEqualTo(messages);
    }

    @Property(seed = "13", tries = 100)
    void rowsThatWereReadAreCopiedByteForByte(@ForAll("messages") List<Message<?>> messages) throws CodecException {
        RowWriter writer = new RowWriter(OBJECTS);
        ByteWriter out = new ByteWriter(1);
        for (int index = 0; index < messages.size(); index++) {
            writer.write(messages.get(index), index % 3, index % 2 == 0 ? "ada" : null, out);
        }
        writer.reset();
        ByteWriter copy = new ByteWriter(1);
        RowReader reader = new RowReader(1000);

        for (ByteReader in = new ByteReader().wrap(out.array(), 0, out.size()); reader.next(in) != Tag.END; ) {
            writer.write(reader.row().copy(), copy);
        }

        assertThat(copy.toArray()).isEqualTo(out.toArray());
    }

    @Example
    void anObjectIsEncodedOnceOnlyWhileItIsRemembered() throws CodecException {
        ObjectCodec objects = new ObjectCodec(ObjectCodec.LATEST, Trips.NONE, 1000);
        int[] cells = {1};
        objects.remember(true);
        byte[] first = objects.encode(cells, int[].class, "it");
        cells[0] = 2;

        assertThat(objects.encode(cells, int[].class, "it")).isSameAs(first);
        objects.remember(false);
        assertThat(objects.encode(cells, int[].class, "it")).isNotEqualTo(first);
    }

    @Example
    void textKeepsHalfOfAnEmoji() throws CodecException {
        for (String text : List.of("", "gg \ud83d\ude00", "gg \ud83d", "\ude00\ud83d\ud83d\ude00")) {
            ByteWriter out = new ByteWriter(1);
            out.putText(text);

            assertThat(new ByteReader().wrap(out.array(), 0, out.size()).getText(8))
                    .isEqualTo(text);
        }
    }

    @Example
    void aRefusedRowLeavesTheRunWhole() throws CodecException {
        RowWriter writer = new RowWriter(OBJECTS);
        ByteWriter out = new ByteWriter(1);
        Message<?> small = message(bus.begin(Topics.CHAT).to(7).value("hi"));
        Message<?> large = message(bus.begin(Topics.CHAT).to(900).value("x".repeat(1000)));

        assertThatThrownBy(() -> writer.write(large, RowWriter.RETAINED, "ada", out))
                .hasMessageContainingAll("\"chat\"", "1003 bytes", "limit of 1000")
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.topic()).isSameAs(Topics.CHAT));
        assertThat(out.size()).isZero();
        writer.write(small, RowWriter.PLAIN, null, out);

        assertThat(read(out.toArray())).containsExactly(small);
    }

    @Example
    void aFieldDeclaredInTheMiddleOfARunIsStored() throws CodecException {
        Topic<Object> topic = Topic.named("rows.late");
        RowWriter writer = new RowWriter(OBJECTS);
        ByteWriter out = new ByteWriter(1);
        Message<?> before = message(bus.begin(topic).to(5));
        writer.write(before, RowWriter.PLAIN, null, out);
        IntField<Object> late = topic.intField("late");
        Message<?> after = message(bus.begin(topic).to(6).set(late, 3));
        writer.write(after, RowWriter.PLAIN, null, out);

        assertThat(read(out.toArray())).containsExactly(before, after);
    }

    @Example
    void theOrderOfDeclarationLeavesNoTrace() {
        Topic<Object> topic = Topic.named("rows.order");
        topic.floatField("z");
        topic.enumField("a", Element.class);
        ByteWriter out = new ByteWriter(1);

        TopicSchema.of(topic).write(out);

        Bytes expected = new Bytes().text("rows.order").raw(2).text("a").raw(5).text("Element");
        expected.raw(3).text("AIR").text("FIRE").text("WATER").text("z").raw(2);
        assertThat(out.toArray()).isEqualTo(expected.toArray());
    }

    @Example
    void aShrinkerThatRenamesAnOuterClassChangesNoType() {
        Column plain = new Column("value", Kind.VALUE, "World", List.of());

        assertThat(plain.hasTypeOf(new Column("value", Kind.VALUE, "Saved$World", List.of())))
                .isTrue();
        assertThat(plain.hasTypeOf(new Column("value", Kind.VALUE, "World$Map", List.of())))
                .isFalse();
    }

    @Example
    void definitionsAreBoundedBetweenResets() {
        Bytes run = new Bytes();
        for (int count = 0; count <= Tag.MAX_DEFINITIONS; count++) {
            run.raw(0, 3).text("t").raw(0);
        }

        assertThatThrownBy(() -> read(run.toArray())).hasMessageContaining("past the limit of 32768");
    }

    private static Message<?> message(Draft<?> draft) {
        return Internals.get().toMessage(draft);
    }

    private List<Message<?>> read(byte[] bytes) throws CodecException {
        RowReader reader = new RowReader(1000);
        ByteReader in = new ByteReader().wrap(bytes, 0, bytes.length);
        List<Message<?>> messages = new ArrayList<>();
        while (reader.next(in) != Tag.END) {
            Row row = reader.row().copy();
            Binding binding = row.definition().bind();
            Message<?> message = message(binding.draft(row, bus, OBJECTS));
            assertThat(binding.matches(reader.row(), message, OBJECTS)).isTrue();
            messages.add(message);
        }
        return messages;
    }
}
