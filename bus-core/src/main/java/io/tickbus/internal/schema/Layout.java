package io.tickbus.internal.schema;

import io.tickbus.BooleanField;
import io.tickbus.DoubleField;
import io.tickbus.EnumField;
import io.tickbus.Field;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.ObjectField;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;

/** Gives each field of one topic its place in the payload. */
public final class Layout<T> {
    private final int topic;
    private Map<String, Field<T>> byName = Map.of();
    private volatile List<Field<T>> fields = List.of();

    Layout(int topic) {
        this.topic = topic;
    }

    public List<Field<T>> fields() {
        return fields;
    }

    public IntField<T> intField(String name) {
        return primitive(name, FieldKind.INT, at -> new Fields.OfInt<>(topic, at, name));
    }

    public LongField<T> longField(String name) {
        return primitive(name, FieldKind.LONG, at -> new Fields.OfLong<>(topic, at, name));
    }

    public FloatField<T> floatField(String name) {
        return primitive(name, FieldKind.FLOAT, at -> new Fields.OfFloat<>(topic, at, name));
    }

    public DoubleField<T> doubleField(String name) {
        return primitive(name, FieldKind.DOUBLE, at -> new Fields.OfDouble<>(topic, at, name));
    }

    public BooleanField<T> booleanField(String name) {
        return primitive(name, FieldKind.BOOLEAN, at -> new Fields.OfBoolean<>(topic, at, name));
    }

    public synchronized <E extends Enum<E>> EnumField<T, E> enumField(String name, Class<E> type) {
        EnumCodes<E> codes = new EnumCodes<>(
                type,
                byName.get(Checks.name(name, "field name")) instanceof Fields.OfEnum<?, ?> earlier
                        ? earlier.codes().byName()
                        : Map.of());
        return declare(
                name,
                "enum " + type.getName(),
                () -> placeBytes(name, FieldKind.ENUM.bytes),
                at -> new Fields.OfEnum<>(topic, at, name, codes));
    }

    public <V> ObjectField<T, V> objectField(String name, Class<? super V> type) {
        WeakType weak = new WeakType(type);
        return declare(name, weak.name(), () -> placeObject(name), at -> new Fields.OfObject<>(topic, at, name, weak));
    }

    private <F extends Field<T>> F primitive(String name, FieldKind kind, IntFunction<F> factory) {
        return declare(name, kind.type.getName(), () -> placeBytes(name, kind.bytes), factory);
    }

    private synchronized <F extends Field<T>> F declare(
            String name, String type, IntSupplier place, IntFunction<F> factory) {
        Checks.name(name, "field name");
        if (Schemas.at(topic).carriesValue()) {
            throw new IllegalStateException(describe(name)
                    + " cannot be declared, since the topic carries a value; declare the topic with Topic.named");
        }
        Fields.Placed earlier = (Fields.Placed) byName.get(name);
        if (earlier != null && !earlier.typeName().equals(type)) {
            throw new IllegalArgumentException(describe(name) + " is declared as " + Text.of(earlier.typeName())
                    + " and now as " + Text.of(type) + "; use one type, or rename one of them");
        }
        F field = factory.apply(earlier == null ? place.getAsInt() : earlier.offset());
        Map<String, Field<T>> more = new LinkedHashMap<>(byName);
        more.put(name, field);
        List<Field<T>> listed = List.copyOf(more.values());
        byName = more;
        fields = listed;
        return field;
    }

    /** Finds the lowest aligned gap. With sizes that are powers of two, this wastes no byte in any order. */
    private int placeBytes(String name, int size) {
        long taken = 0;
        for (Field<T> field : fields) {
            Fields.Placed placed = (Fields.Placed) field;
            taken |= bitsOf(placed.offset(), placed.kind().bytes);
        }
        for (int offset = 0; offset < Payload.BYTES; offset += size) {
            if ((taken & bitsOf(offset, size)) == 0) {
                return offset;
            }
        }
        throw noRoom(name, Payload.BYTES + " bytes of primitives");
    }

    /** Returns a bit for each byte of a field. */
    private static long bitsOf(int offset, int size) {
        return ((1L << size) - 1) << offset;
    }

    private int placeObject(String name) {
        int taken = (int) fields.stream().filter(ObjectField.class::isInstance).count();
        if (taken == Payload.OBJECTS) {
            throw noRoom(name, Payload.OBJECTS + " objects");
        }
        return taken;
    }

    private IllegalStateException noRoom(String name, String room) {
        return new IllegalStateException(describe(name) + " does not fit in a topic's " + room
                + "; split the message, or carry a record with Topic.of");
    }

    private String describe(String name) {
        return Fields.describe(name, topic);
    }
}
