package io.tickbus.internal.schema;

import io.tickbus.BooleanField;
import io.tickbus.DoubleField;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.ObjectField;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * The fields, each of which knows its place. They are records because the JIT trusts a constant record's components.
 *
 * <p>A field hashes by its name alone. Its topic's index and its offset depend on the order of declaration, and a game's
 * hash set of fields must iterate alike in every run, or its replay diverges.
 */
public final class Fields {
    private Fields() {}

    /** What every field is, behind its public face. */
    public interface Placed {
        /** Returns the index of its topic. */
        int topic();

        /** Returns its first byte, or for an object its index. */
        int offset();

        String name();

        FieldKind kind();

        /** Returns what two declarations of one field must agree on. */
        default String typeName() {
            return kind().type.getName();
        }

        default @Nullable Object readBoxed(Payload payload) {
            return kind().box(payload, offset());
        }

        default void writeBoxed(Payload payload, @Nullable Object value) {
            if (value == null || value.getClass() != kind().boxed) {
                throw wrongType(this, value, kind().boxed.getSimpleName());
            }
            FieldKind.unbox(value, payload, offset());
        }
    }

    public record OfInt<T>(int topic, int offset, String name) implements IntField<T>, Placed {
        @Override
        public FieldKind kind() {
            return FieldKind.INT;
        }

        @Override
        public Class<?> type() {
            return int.class;
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    public record OfLong<T>(int topic, int offset, String name) implements LongField<T>, Placed {
        @Override
        public FieldKind kind() {
            return FieldKind.LONG;
        }

        @Override
        public Class<?> type() {
            return long.class;
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    public record OfFloat<T>(int topic, int offset, String name) implements FloatField<T>, Placed {
        @Override
        public FieldKind kind() {
            return FieldKind.FLOAT;
        }

        @Override
        public Class<?> type() {
            return float.class;
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    public record OfDouble<T>(int topic, int offset, String name) implements DoubleField<T>, Placed {
        @Override
        public FieldKind kind() {
            return FieldKind.DOUBLE;
        }

        @Override
        public Class<?> type() {
            return double.class;
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    public record OfBoolean<T>(int topic, int offset, String name) implements BooleanField<T>, Placed {
        @Override
        public FieldKind kind() {
            return FieldKind.BOOLEAN;
        }

        @Override
        public Class<?> type() {
            return boolean.class;
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    public record OfEnum<T, E extends Enum<E>>(int topic, int offset, String name, EnumCodes<E> codes)
            implements EnumField<T, E>, Placed {
        @Override
        public FieldKind kind() {
            return FieldKind.ENUM;
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        @Override
        public Class<?> type() {
            return codes.type().get();
        }

        @Override
        public String typeName() {
            return "enum " + codes.type().name();
        }

        @Override
        public @Nullable E readBoxed(Payload payload) {
            return codes.decode(payload.intAt(offset));
        }

        @Override
        public void writeBoxed(Payload payload, @Nullable Object value) {
            Integer code = value instanceof Enum<?> constant && codes.type().isInstance(value)
                    ? codes.byName().get(constant.name())
                    : null;
            if (code == null && value != null) {
                throw wrongType(this, value, codes.type().name());
            }
            payload.putInt(offset, code == null ? 0 : code);
        }
    }

    public record OfObject<T, V>(int topic, int offset, String name, WeakType valueType)
            implements ObjectField<T, V>, Placed {
        @Override
        public FieldKind kind() {
            return FieldKind.OBJECT;
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        @Override
        public Class<?> type() {
            return valueType.get();
        }

        @Override
        public String typeName() {
            return valueType.name();
        }

        @Override
        @SuppressWarnings("unchecked") // writeBoxed checked the class
        public @Nullable V readBoxed(Payload payload) {
            return (V) payload.object(offset);
        }

        @Override
        public void writeBoxed(Payload payload, @Nullable Object value) {
            if (value != null && !valueType.isInstance(value)) {
                throw wrongType(this, value, valueType.name());
            }
            payload.putObject(offset, value);
        }
    }

    static String describe(String name, int topic) {
        return "field " + Text.quote(name) + " of topic "
                + Text.quote(Schemas.at(topic).name());
    }

    public static IllegalArgumentException foreign(Placed field, Schema<?> actual) {
        return new IllegalArgumentException(describe(field.name(), field.topic()) + " was used on a message of topic "
                + Text.quote(actual.name()) + "; use a field that this topic declared");
    }

    static String describeValue(@Nullable Object value) {
        return value == null ? "null" : Text.quote(value) + ", a " + Text.classOf(value);
    }

    private static IllegalArgumentException wrongType(Placed field, @Nullable Object value, String wanted) {
        return new IllegalArgumentException(
                describe(field.name(), field.topic()) + " holds " + Text.of(field.typeName()) + " but was given "
                        + describeValue(value) + "; pass an instance of " + Text.of(wanted));
    }
}
