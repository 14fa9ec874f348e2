package io.tickbus;

import io.tickbus.internal.ring.Payload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;

/** Gives each field of one topic its place in the payload. */
final class Layout<T> {
    private final int topic;
    private final Map<String, Field<T>> byName = new LinkedHashMap<>();
    private volatile List<Field<T>> fields = List.of();
    /** A bit for each byte that is taken. */
    private long takenBytes;

    private int takenObjects;

    Layout(int topic) {
        this.topic = topic;
    }

    List<Field<T>> fields() {
        return fields;
    }

    IntField<T> intField(String name) {
        return primitive(name, "int", Integer.BYTES, at -> new Fields.OfInt<>(topic, at, name));
    }

    LongField<T> longField(String name) {
        return primitive(name, "long", Long.BYTES, at -> new Fields.OfLong<>(topic, at, name));
    }

    FloatField<T> floatField(String name) {
        return primitive(name, "float", Float.BYTES, at -> new Fields.OfFloat<>(topic, at, name));
    }

    DoubleField<T> doubleField(String name) {
        return primitive(name, "double", Double.BYTES, at -> new Fields.OfDouble<>(topic, at, name));
    }

    BooleanField<T> booleanField(String name) {
        return primitive(name, "boolean", 1, at -> new Fields.OfBoolean<>(topic, at, name));
    }

    synchronized <E extends Enum<E>> EnumField<T, E> enumField(String name, Class<E> type) {
        EnumCodes<E> codes = new EnumCodes<>(
                type,
                byName.get(name) instanceof Fields.OfEnum<?, ?> earlier
                        ? earlier.codes().byName()
                        : Map.of());
        return primitive(
                name, "enum " + type.getName(), Integer.BYTES, at -> new Fields.OfEnum<>(topic, at, name, codes));
    }

    <V> ObjectField<T, V> objectField(String name, Class<? super V> type) {
        WeakType weak = new WeakType(type);
        return declare(name, weak.name(), () -> takeObject(name), at -> new Fields.OfObject<>(topic, at, name, weak));
    }

    private <F extends Field<T>> F primitive(String name, String type, int size, IntFunction<F> factory) {
        return declare(name, type, () -> takeBytes(name, size), factory);
    }

    private synchronized <F extends Field<T>> F declare(
            String name, String type, IntSupplier place, IntFunction<F> factory) {
        Checks.name(name, "field name");
        if (Topics.at(topic).carriesValue()) {
            throw new IllegalStateException(describe(name)
                    + " cannot be declared, since the topic carries a value; declare the topic with Topic.named");
        }
        Fields.Placed earlier = (Fields.Placed) byName.get(name);
        if (earlier != null && !earlier.typeName().equals(type)) {
            throw new IllegalArgumentException(describe(name) + " is declared as " + Text.of(earlier.typeName())
                    + " and now as " + Text.of(type) + "; use one type, or rename one of them");
        }
        F field = factory.apply(earlier == null ? place.getAsInt() : earlier.offset());
        byName.put(name, field);
        fields = List.copyOf(byName.values());
        return field;
    }

    /** Takes the lowest aligned gap. With sizes that are powers of two, this wastes no byte in any order. */
    private int takeBytes(String name, int size) {
        for (int offset = 0; offset < Payload.BYTES; offset += size) {
            long wanted = ((1L << size) - 1) << offset;
            if ((takenBytes & wanted) == 0) {
                takenBytes |= wanted;
                return offset;
            }
        }
        throw noRoom(name, Payload.BYTES + " bytes of primitives");
    }

    private int takeObject(String name) {
        if (takenObjects == Payload.OBJECTS) {
            throw noRoom(name, Payload.OBJECTS + " objects");
        }
        return takenObjects++;
    }

    private IllegalStateException noRoom(String name, String room) {
        return new IllegalStateException(describe(name) + " does not fit in a topic's " + room
                + "; split the message, or carry a record with Topic.of");
    }

    private String describe(String name) {
        return Fields.describe(name, topic);
    }
}
