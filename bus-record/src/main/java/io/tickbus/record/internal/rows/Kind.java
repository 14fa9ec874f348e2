package io.tickbus.record.internal.rows;

import io.tickbus.BooleanField;
import io.tickbus.DoubleField;
import io.tickbus.EnumField;
import io.tickbus.Field;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.LongField;

/** The kinds of column, by the numbers that are stored. They are not an enum, so that a switch costs no look-up. */
public final class Kind {
    public static final int INT = 0;
    public static final int LONG = 1;
    public static final int FLOAT = 2;
    public static final int DOUBLE = 3;
    public static final int BOOLEAN = 4;
    public static final int ENUM = 5;
    public static final int OBJECT = 6;
    /** The only column of a topic made by {@code Topic.of}. */
    public static final int VALUE = 7;

    private static final String[] NAMES = {"int", "long", "float", "double", "boolean", "enum", "object", "value"};

    private Kind() {}

    static String name(int kind) {
        return NAMES[kind];
    }

    static int of(Field<?> field) {
        if (field instanceof IntField) {
            return INT;
        } else if (field instanceof LongField) {
            return LONG;
        } else if (field instanceof FloatField) {
            return FLOAT;
        } else if (field instanceof DoubleField) {
            return DOUBLE;
        } else if (field instanceof BooleanField) {
            return BOOLEAN;
        }
        return field instanceof EnumField ? ENUM : OBJECT;
    }
}
