package io.tickbus.record.internal.rows;

import io.tickbus.BooleanField;
import io.tickbus.DoubleField;
import io.tickbus.Draft;
import io.tickbus.EnumField;
import io.tickbus.Field;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Internals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns of a stored schema, matched by name with the fields of a declared topic. */
public final class Binding {
    private static final Internals INTERNALS = Internals.get();

    private final Topic<Object> topic;
    private final List<Field<Object>> declared;
    private final Match[] matches;
    /** By column, the offset of its field, if all are floats that the topic still has, as in a game's busiest topics. */
    private final int @Nullable [] floats;

    /** A column that the topic still has. An enum's {@code constants} go by code, and are null where it lacks one. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Match(
            int index,
            int kind,
            @Nullable Field<Object> field,
            @Nullable Enum<?>[] constants,
            Class<?> type,
            String description) {}

    Binding(TopicSchema stored, Topic<Object> topic) throws CodecException {
        this.topic = topic;
        declared = topic.fields();
        stored.checkReadableAs(TopicSchema.of(topic, declared, ObjectCodec.LATEST));
        List<Match> found = new ArrayList<>();
        for (int index = 0; index < stored.columns().size(); index++) {
            Column column = stored.columns().get(index);
            Field<Object> field = TopicEncoder.named(declared, column.name());
            if (field != null || column.kind() == Kind.VALUE) {
                Class<?> type = field == null ? topic.valueType().orElseThrow() : field.type();
                found.add(new Match(index, column.kind(), field, byCode(column, type), type, stored.describe(column)));
            }
        }
        matches = found.toArray(Match[]::new);
        floats = found.size() == stored.columns().size() && found.stream().allMatch(match -> match.kind == Kind.FLOAT)
                ? found.stream()
                        .mapToInt(match -> INTERNALS.offsetOf((FloatField<?>) Objects.requireNonNull(match.field)))
                        .toArray()
                : null;
    }

    private static @Nullable Enum<?>[] byCode(Column column, Class<?> type) {
        Map<String, Enum<?>> byName = new HashMap<>();
        for (Enum<?> constant : Column.constantsOf(type)) {
            byName.put(constant.name(), constant);
        }
        @Nullable Enum<?>[] constants = new @Nullable Enum<?>[column.constants().size() + 1];
        for (int code = 1; code < constants.length; code++) {
            constants[code] = byName.get(column.constants().get(code - 1));
        }
        return constants;
    }

    public Topic<?> topic() {
        return topic;
    }

    /** A topic makes a new list whenever a field is declared. */
    @SuppressWarnings("ReferenceEquality")
    boolean isCurrent() {
        return topic.fields() == declared;
    }

    /**
     * Begins a draft with the row's target and fields, but not its mark or origin. It may be called again for one row.
     *
     * @return null if the row's value is an enum constant that has been removed
     * @throws Unresolved if the game has no object for a stand-in, which is resolved now
     * @throws CodecException if an object is malformed, past a limit or of a changed type
     */
    public @Nullable Draft<?> draft(Row row, Publisher publisher, ObjectCodec objects) throws CodecException {
        Draft<Object> draft = publisher.begin(topic);
        if (row.hasTarget) {
            draft = draft.to(row.target);
        }
        if (row.isForget()) {
            return draft;
        } else if (floats == null) {
            return withMixed(draft, row, objects);
        }
        for (int index = 0; index < floats.length; index++) {
            INTERNALS.putBits(draft, floats[index], (int) row.values[index]);
        }
        return draft;
    }

    @SuppressWarnings("NullAway") // only a value has no field
    private @Nullable Draft<?> withMixed(Draft<Object> begun, Row row, ObjectCodec objects) throws CodecException {
        Draft<Object> draft = begun;
        for (Match match : matches) {
            long value = row.values[match.index];
            Field<Object> field = match.field;
            draft = switch (match.kind) {
                case Kind.FLOAT -> draft.set((FloatField<Object>) field, Float.intBitsToFloat((int) value));
                case Kind.DOUBLE -> draft.set((DoubleField<Object>) field, Double.longBitsToDouble(value));
                case Kind.INT -> draft.set((IntField<Object>) field, (int) value);
                case Kind.LONG -> draft.set((LongField<Object>) field, value);
                case Kind.BOOLEAN -> draft.set((BooleanField<Object>) field, value != 0);
                case Kind.ENUM -> setEnum(draft, (EnumField<Object, ?>) field, constantOf(row, match, objects));
                default -> setObject(draft, field, objectOf(row, match, objects));
            };
            if (draft == null) {
                return null;
            }
        }
        return draft;
    }

    private static @Nullable Enum<?> constantOf(Row row, Match match, ObjectCodec objects) {
        int code = (int) row.values[match.index];
        Enum<?> constant = match.constants[code];
        if (constant == null && code != 0) {
            objects.warnOfRemoved(match.type, String.valueOf(row.get(match.index)));
        }
        return constant;
    }

    @SuppressWarnings("unchecked") // the constant is of the field's own class
    private static <E extends Enum<E>> Draft<Object> setEnum(
            Draft<Object> draft, EnumField<Object, E> field, @Nullable Enum<?> constant) {
        return draft.set(field, (E) constant);
    }

    private static @Nullable Draft<Object> setObject(
            Draft<Object> draft, @Nullable Field<Object> field, @Nullable Object object) {
        if (field != null) {
            return draft.setBoxed(field, object);
        }
        return object == null ? null : draft.value(object);
    }

    /** Tells whether the message has the row's topic and target, and its values in the fields that both have. */
    @SuppressWarnings("unchecked") // checked by is()
    public boolean matches(Row row, Message<?> message, ObjectCodec objects) throws CodecException {
        if (!message.is(topic)
                || message.hasTarget() != row.hasTarget
                || (row.hasTarget && message.target() != row.target)) {
            return false;
        }
        for (int index = 0; index < matches.length && !row.isForget(); index++) {
            if (!holds((Message<Object>) message, matches[index], row, objects)) {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("NullAway") // only a value has no field
    private static boolean holds(Message<Object> message, Match match, Row row, ObjectCodec objects)
            throws CodecException {
        long value = row.values[match.index];
        Field<Object> field = match.field;
        return switch (match.kind) {
            case Kind.FLOAT ->
                Float.compare(message.get((FloatField<Object>) field), Float.intBitsToFloat((int) value)) == 0;
            case Kind.DOUBLE ->
                Double.compare(message.get((DoubleField<Object>) field), Double.longBitsToDouble(value)) == 0;
            case Kind.INT -> message.get((IntField<Object>) field) == value;
            case Kind.LONG -> message.get((LongField<Object>) field) == value;
            case Kind.BOOLEAN -> message.get((BooleanField<Object>) field) == (value != 0);
            case Kind.ENUM -> message.get((EnumField<Object, ?>) field) == match.constants[(int) value];
            default -> holdsObject(field == null ? message.value() : message.getBoxed(field), match, row, objects);
        };
    }

    private static boolean holdsObject(@Nullable Object live, Match match, Row row, ObjectCodec objects)
            throws CodecException {
        int length = row.length(match.index);
        if (live == null || length == 0) {
            return live == null && length == 0;
        }
        return objects.matches(live, row.source, row.offset(match.index), length, match.type, match.description);
    }

    private static @Nullable Object objectOf(Row row, Match match, ObjectCodec objects) throws CodecException {
        int length = row.length(match.index);
        return length == 0
                ? null
                : objects.decode(row.source, row.offset(match.index), length, match.type, match.description);
    }
}
