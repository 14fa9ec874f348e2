package io.tickbus.record.internal.rows;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A message as it was read, with no game class. A reader reuses its row, whose objects stay in the reader's bytes. */
public final class Row {
    /** By column: a number, a float's bits, an enum's code, or an object's offset above its length. */
    final long[] values;

    Definition definition = Definition.NONE;
    byte[] source = {};
    int mark;
    boolean hasTarget;
    long target;

    @Nullable
    String origin;

    Row(int columns) {
        values = new long[columns];
    }

    public Definition definition() {
        return definition;
    }

    public TopicSchema schema() {
        return definition.schema();
    }

    public boolean isRetained() {
        return mark == Tag.RETAINED;
    }

    /** A forget has a topic and perhaps a target, but no fields. */
    public boolean isForget() {
        return mark == Tag.FORGET;
    }

    public boolean hasTarget() {
        return hasTarget;
    }

    /** Returns the target, or 0. */
    public long target() {
        return target;
    }

    public @Nullable String origin() {
        return origin;
    }

    /** Returns a boxed primitive, the name of an enum constant, an object's CBOR as a {@code byte[]}, or null. */
    public @Nullable Object get(int index) {
        Column column = schema().columns().get(index);
        long value = values[index];
        return switch (column.kind()) {
            case Kind.INT, Kind.LONG -> value;
            case Kind.FLOAT -> Float.intBitsToFloat((int) value);
            case Kind.DOUBLE -> Double.longBitsToDouble(value);
            case Kind.BOOLEAN -> value != 0;
            case Kind.ENUM -> value == 0 ? null : column.constants().get((int) value - 1);
            default ->
                length(index) == 0 ? null : Arrays.copyOfRange(source, offset(index), offset(index) + length(index));
        };
    }

    /** Returns a row that stays valid. */
    public Row copy() {
        int[] kinds = definition.kinds;
        Row copy = new Row(kinds.length);
        copy.definition = definition;
        copy.mark = mark;
        copy.hasTarget = hasTarget;
        copy.target = target;
        copy.origin = origin;
        ByteWriter objects = new ByteWriter(0);
        for (int index = 0; index < kinds.length && !isForget(); index++) {
            copy.values[index] = values[index];
            if (kinds[index] >= Kind.OBJECT) {
                copy.values[index] = slice(objects.size(), length(index));
                objects.putBytes(source, offset(index), length(index));
            }
        }
        copy.source = objects.array();
        return copy;
    }

    void writeFields(ByteWriter out) {
        int[] kinds = definition.kinds;
        for (int index = 0; index < kinds.length; index++) {
            switch (kinds[index]) {
                case Kind.FLOAT -> out.putInt((int) values[index]);
                case Kind.DOUBLE -> out.putLong(values[index]);
                case Kind.INT, Kind.LONG -> out.putSigned(values[index]);
                case Kind.BOOLEAN, Kind.ENUM -> out.putVarint(values[index]);
                default -> {
                    out.putVarint(length(index));
                    out.putBytes(source, offset(index), length(index));
                }
            }
        }
    }

    static long slice(int offset, int length) {
        return (long) offset << Integer.SIZE | length;
    }

    int offset(int index) {
        return (int) (values[index] >>> Integer.SIZE);
    }

    int length(int index) {
        return (int) values[index];
    }
}
