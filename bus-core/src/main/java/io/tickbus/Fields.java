package io.tickbus;

import io.tickbus.internal.ring.Payload;
import org.jspecify.annotations.Nullable;

/** How each kind of field is stored. They are records because the JIT trusts a constant record's components. */
final class Fields {
    private Fields() {}

    /** What every field is, behind its public face. */
    interface Placed {
        /** Returns the index of its topic. */
        int topic();

        /** Returns its first byte, or for an object its index. */
        int offset();

        String name();

        Class<?> type();

        /** Returns what two declarations of one field must agree on. */
        default String typeName() {
            return type().getName();
        }

        @Nullable
        Object readBoxed(Payload payload);

        void writeBoxed(Payload payload, @Nullable Object value);
    }

    record OfInt<T>(int topic, int offset, String name) implements IntField<T>, Placed {
        int read(Payload payload) {
            return payload.intAt(offset);
        }

        void write(Payload payload, int value) {
            payload.putInt(offset, value);
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public Class<?> type() {
            return int.class;
        }

        @Override
        public Object readBoxed(Payload payload) {
            return read(payload);
        }

        @Override
        public void writeBoxed(Payload payload, @Nullable Object value) {
            if (!(value instanceof Integer boxed)) {
                throw wrongType(this, value, "Integer");
            }
            write(payload, boxed);
        }
    }

    record OfLong<T>(int topic, int offset, String name) implements LongField<T>, Placed {
        long read(Payload payload) {
            return payload.longAt(offset);
        }

        void write(Payload payload, long value) {
            payload.putLong(offset, value);
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public Class<?> type() {
            return long.class;
        }

        @Override
        public Object readBoxed(Payload payload) {
            return read(payload);
        }

        @Override
        public void writeBoxed(Payload payload, @Nullable Object value) {
            if (!(value instanceof Long boxed)) {
                throw wrongType(this, value, "Long");
            }
            write(payload, boxed);
        }
    }

    record OfFloat<T>(int topic, int offset, String name) implements FloatField<T>, Placed {
        float read(Payload payload) {
            return Float.intBitsToFloat(payload.intAt(offset));
        }

        void write(Payload payload, float value) {
            payload.putInt(offset, Float.floatToRawIntBits(value));
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public Class<?> type() {
            return float.class;
        }

        @Override
        public Object readBoxed(Payload payload) {
            return read(payload);
        }

        @Override
        public void writeBoxed(Payload payload, @Nullable Object value) {
            if (!(value instanceof Float boxed)) {
                throw wrongType(this, value, "Float");
            }
            write(payload, boxed);
        }
    }

    record OfDouble<T>(int topic, int offset, String name) implements DoubleField<T>, Placed {
        double read(Payload payload) {
            return Double.longBitsToDouble(payload.longAt(offset));
        }

        void write(Payload payload, double value) {
            payload.putLong(offset, Double.doubleToRawLongBits(value));
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public Class<?> type() {
            return double.class;
        }

        @Override
        public Object readBoxed(Payload payload) {
            return read(payload);
        }

        @Override
        public void writeBoxed(Payload payload, @Nullable Object value) {
            if (!(value instanceof Double boxed)) {
                throw wrongType(this, value, "Double");
            }
            write(payload, boxed);
        }
    }

    record OfBoolean<T>(int topic, int offset, String name) implements BooleanField<T>, Placed {
        boolean read(Payload payload) {
            return payload.booleanAt(offset);
        }

        void write(Payload payload, boolean value) {
            payload.putBoolean(offset, value);
        }

        @Override
        public String toString() {
            return Text.of(name);
        }

        @Override
        public Class<?> type() {
            return boolean.class;
        }

        @Override
        public Object readBoxed(Payload payload) {
            return read(payload);
        }

        @Override
        public void writeBoxed(Payload payload, @Nullable Object value) {
            if (!(value instanceof Boolean boxed)) {
                throw wrongType(this, value, "Boolean");
            }
            write(payload, boxed);
        }
    }

    record OfEnum<T, E extends Enum<E>>(int topic, int offset, String name, EnumCodes<E> codes)
            implements EnumField<T, E>, Placed {
        void write(Payload payload, int code) {
            payload.putInt(offset, code);
        }

        @Override
        public String toString() {
            return Text.of(name);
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
            write(payload, code == null ? 0 : code);
        }
    }

    record OfObject<T, V>(int topic, int offset, String name, WeakType valueType) implements ObjectField<T, V>, Placed {
        @Override
        public String toString() {
            return Text.of(name);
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
                + Text.quote(Topics.at(topic).name());
    }

    static IllegalArgumentException foreign(Placed field, Topic<?> actual) {
        return new IllegalArgumentException(describe(field.name(), field.topic()) + " was used on a message of topic "
                + Text.quote(actual.name()) + "; use a field that this topic declared");
    }

    static String describeValue(@Nullable Object value) {
        return value == null
                ? "null"
                : Text.quote(value) + ", a " + Text.of(value.getClass().getName());
    }

    private static IllegalArgumentException wrongType(Placed field, @Nullable Object value, String wanted) {
        return new IllegalArgumentException(
                describe(field.name(), field.topic()) + " holds " + Text.of(field.typeName()) + " but was given "
                        + describeValue(value) + "; pass an instance of " + Text.of(wanted));
    }
}
