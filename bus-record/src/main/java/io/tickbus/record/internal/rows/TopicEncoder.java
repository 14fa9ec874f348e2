package io.tickbus.record.internal.rows;

import io.tickbus.BooleanField;
import io.tickbus.DoubleField;
import io.tickbus.EnumField;
import io.tickbus.Field;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Internals;
import io.tickbus.record.internal.tree.Hashes;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the fields of one topic, as it was declared when this was made. */
final class TopicEncoder {
    private static final Internals INTERNALS = Internals.get();

    final Topic<Object> topic;
    final TopicSchema schema;
    final byte[] definition;
    /** The most bytes that a row takes, less the contents of its objects. */
    final int maxBytes;

    /** The tag of its rows. With {@link #lastTarget}, it holds while {@link #epoch} is its writer's. */
    int tag;

    long lastTarget;
    long epoch = -1;

    private final List<Field<Object>> declared;
    /** The offsets of its fields if all of them are floats, as those of a game's busiest topics are. */
    private final int @Nullable [] floats;

    final Source[] sources;

    /** Where a column's values come from. An enum's {@code codes} go by ordinal. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Source(
            int kind, @Nullable Field<Object> field, int[] codes, Class<?> type, String description, long nameHash) {
        @SuppressWarnings({"NullAway", "EnumOrdinal"}) // only a value has no field; the codes are of this very class
        int codeOf(Message<Object> message) {
            Enum<?> constant = message.get((EnumField<Object, ?>) field);
            return constant == null ? 0 : codes[constant.ordinal()];
        }

        @Nullable
        Object objectOf(Message<Object> message) {
            return field == null ? message.value() : message.getBoxed(field);
        }
    }

    TopicEncoder(Topic<Object> topic, int version) {
        this.topic = topic;
        declared = topic.fields();
        schema = TopicSchema.of(topic, declared, version);
        sources = schema.columns().stream().map(this::sourceOf).toArray(Source[]::new);
        floats = floatsOf(sources);
        maxBytes = (2 + sources.length) * ByteWriter.MAX_VARINT_BYTES;
        definition = schema.toBytes();
    }

    private static int @Nullable [] floatsOf(Source[] sources) {
        return Arrays.stream(sources).allMatch(source -> source.kind == Kind.FLOAT)
                ? Arrays.stream(sources)
                        .mapToInt(source -> INTERNALS.offsetOf((FloatField<?>) Objects.requireNonNull(source.field)))
                        .toArray()
                : null;
    }

    private Source sourceOf(Column column) {
        Field<Object> field = named(declared, column.name());
        Class<?> type = field == null ? topic.valueType().orElseThrow() : field.type();
        int[] codes = Arrays.stream(Column.constantsOf(type))
                .mapToInt(constant -> column.constants().indexOf(constant.name()) + 1)
                .toArray();
        return new Source(column.kind(), field, codes, type, schema.describe(column), Hashes.of(column.name()));
    }

    static @Nullable Field<Object> named(List<Field<Object>> fields, String name) {
        return fields.stream()
                .filter(field -> field.name().equals(name))
                .findAny()
                .orElse(null);
    }

    /** A topic makes a new list whenever a field is declared. */
    @SuppressWarnings("ReferenceEquality")
    boolean isCurrent() {
        return topic.fields() == declared;
    }

    /** Writes the fields from {@code position} on, which may lie past the size of {@code out}, within its room. */
    void writeFields(Message<Object> message, ByteWriter out, int position, ObjectCodec objects) throws CodecException {
        if (floats == null) {
            writeMixed(message, out, position, objects);
            return;
        }
        byte[] bytes = out.array();
        int at = position;
        for (int offset : floats) {
            ByteWriter.INT.set(bytes, at, INTERNALS.bitsAt(message, offset));
            at += Integer.BYTES;
        }
        out.resize(at);
    }

    @SuppressWarnings("NullAway") // only a value has no field
    private void writeMixed(Message<Object> message, ByteWriter out, int position, ObjectCodec objects)
            throws CodecException {
        byte[] bytes = out.array();
        int at = position;
        for (Source source : sources) {
            Field<Object> field = source.field;
            switch (source.kind) {
                case Kind.FLOAT -> {
                    ByteWriter.INT.set(bytes, at, Float.floatToRawIntBits(message.get((FloatField<Object>) field)));
                    at += Integer.BYTES;
                }
                case Kind.DOUBLE -> {
                    ByteWriter.LONG.set(
                            bytes, at, Double.doubleToRawLongBits(message.get((DoubleField<Object>) field)));
                    at += Long.BYTES;
                }
                case Kind.INT ->
                    at = ByteWriter.putVarint(bytes, at, ByteWriter.zigzag(message.get((IntField<Object>) field)));
                case Kind.LONG ->
                    at = ByteWriter.putVarint(bytes, at, ByteWriter.zigzag(message.get((LongField<Object>) field)));
                case Kind.BOOLEAN -> bytes[at++] = (byte) (message.get((BooleanField<Object>) field) ? 1 : 0);
                case Kind.ENUM -> at = ByteWriter.putVarint(bytes, at, source.codeOf(message));
                default -> {
                    out.resize(at);
                    writeObject(source, message, out, objects);
                    bytes = out.room(maxBytes);
                    at = out.size();
                }
            }
        }
        out.resize(at);
    }

    private static void writeObject(Source source, Message<Object> message, ByteWriter out, ObjectCodec objects)
            throws CodecException {
        Object value = source.objectOf(message);
        if (value == null) {
            out.putVarint(0);
        } else {
            out.putSized(objects.encode(value, source.type, source.description));
        }
    }
}
