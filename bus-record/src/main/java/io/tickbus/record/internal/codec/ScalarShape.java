package io.tickbus.record.internal.codec;

import io.tickbus.record.internal.tree.Node;
import io.tickbus.record.internal.tree.Node.Flag;
import io.tickbus.record.internal.tree.Node.Float32;
import io.tickbus.record.internal.tree.Node.Float64;
import io.tickbus.record.internal.tree.Node.Text;
import io.tickbus.record.internal.tree.Node.Whole;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A primitive or a string. A number is read as a type of its own kind if that holds it exactly. */
record ScalarShape(Class<?> type) implements Shape {
    static final Map<String, Class<?>> PRIMITIVES = Stream.<Class<?>>of(
                    boolean.class,
                    byte.class,
                    short.class,
                    char.class,
                    int.class,
                    long.class,
                    float.class,
                    double.class)
            .collect(Collectors.toUnmodifiableMap(Class::getName, type -> type));

    static final Set<Class<?>> CLASSES = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            String.class);

    @Override
    public Node write(Object value, Writing writing) {
        if (value instanceof String || value instanceof Character) {
            String text = value.toString();
            writing.budget.sized(text.length());
            return new Text(text);
        }
        writing.budget.scalars(1);
        if (value instanceof Float number) {
            return new Float32(number);
        } else if (value instanceof Double number) {
            return new Float64(number);
        }
        return value instanceof Boolean flag ? new Flag(flag) : new Whole(((Number) value).longValue());
    }

    @Override
    public Object read(Node node, Reading reading) {
        return valueOf(node);
    }

    Object valueOf(Node node) {
        Object value = null;
        if (node instanceof Whole whole) {
            value = narrow(whole.value());
        } else if (node instanceof Text text) {
            value = type == Character.class && text.value().length() == 1
                    ? (Object) text.value().charAt(0)
                    : text.value();
        } else if (node instanceof Float32 number) {
            value = type == Double.class ? (Object) (double) number.value() : (Object) number.value();
        } else if (node instanceof Float64 number) {
            float single = (float) number.value();
            boolean exact = Double.compare(single, number.value()) == 0;
            value = type == Float.class && exact ? (Object) single : (Object) number.value();
        } else if (node instanceof Flag flag) {
            value = flag.value();
        }
        if (value == null || value.getClass() != type) {
            throw Shape.misfit(node, type);
        }
        return value;
    }

    private Object narrow(long value) {
        if (type == Integer.class && value == (int) value) {
            return (int) value;
        } else if (type == Short.class && value == (short) value) {
            return (short) value;
        } else if (type == Byte.class && value == (byte) value) {
            return (byte) value;
        }
        return value;
    }

    @Override
    public boolean hasIdentity() {
        return false;
    }
}
