package io.tickbus.internal.schema;

import io.tickbus.internal.ring.Payload;

/** The room that each kind of field takes, and the boxing of the primitive ones. */
public enum FieldKind {
    INT(int.class, Integer.class, Integer.BYTES),
    LONG(long.class, Long.class, Long.BYTES),
    FLOAT(float.class, Float.class, Float.BYTES),
    DOUBLE(double.class, Double.class, Double.BYTES),
    BOOLEAN(boolean.class, Boolean.class, 1),
    ENUM(Enum.class, Enum.class, Integer.BYTES),
    OBJECT(Object.class, Object.class, 0);

    final Class<?> type;
    final Class<?> boxed;
    final int bytes;

    FieldKind(Class<?> type, Class<?> boxed, int bytes) {
        this.type = type;
        this.boxed = boxed;
        this.bytes = bytes;
    }

    Object box(Payload payload, int offset) {
        return switch (this) {
            case INT -> payload.intAt(offset);
            case LONG -> payload.longAt(offset);
            case FLOAT -> Float.intBitsToFloat(payload.intAt(offset));
            case DOUBLE -> Double.longBitsToDouble(payload.longAt(offset));
            case BOOLEAN -> payload.booleanAt(offset);
            case ENUM, OBJECT -> throw new AssertionError(this + " fields box themselves");
        };
    }

    static void unbox(Object value, Payload payload, int offset) {
        if (value instanceof Integer number) {
            payload.putInt(offset, number);
        } else if (value instanceof Long number) {
            payload.putLong(offset, number);
        } else if (value instanceof Float number) {
            payload.putInt(offset, Float.floatToRawIntBits(number));
        } else if (value instanceof Double number) {
            payload.putLong(offset, Double.doubleToRawLongBits(number));
        } else {
            payload.putBoolean(offset, (Boolean) value);
        }
    }
}
