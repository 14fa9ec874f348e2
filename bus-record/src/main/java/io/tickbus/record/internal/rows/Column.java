package io.tickbus.record.internal.rows;

import io.tickbus.internal.spi.Internals;
import io.tickbus.record.internal.codec.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;

/**
 * A field as it is stored.
 *
 * @param kind one of {@link Kind}
 * @param type the simple name of an enum's or object's class, or the name that a value's class is bound to. It is empty
 *     for a primitive, and is only ever compared
 * @param constants the names of an enum's constants
 */
public record Column(String name, int kind, String type, List<String> constants) {
    private static final int MAX_CONSTANTS = 1 << 16;

    static Column of(String name, int kind, Class<?> type, int version) {
        List<String> constants = kind != Kind.ENUM
                ? List.of()
                : Arrays.stream(constantsOf(type)).map(Enum::name).sorted().toList();
        String bound = kind == Kind.VALUE && version > 1 ? Internals.get().boundName(type) : null;
        return new Column(name, kind, kind < Kind.ENUM ? "" : bound != null ? bound : type.getSimpleName(), constants);
    }

    /** Returns them by ordinal, and none for an enum that has been unloaded. */
    static Enum<?>[] constantsOf(Class<?> type) {
        return type.isEnum() ? (Enum<?>[]) type.getEnumConstants() : new Enum<?>[0];
    }

    static Column read(ByteReader in) throws CodecException {
        String name = in.getName();
        int kind = in.getCount(Kind.VALUE, "the kind of a field");
        String type = kind < Kind.ENUM ? "" : in.getName();
        List<String> constants = new ArrayList<>();
        for (int left = kind == Kind.ENUM ? in.getCount(MAX_CONSTANTS, "the size of an enum") : 0; left > 0; left--) {
            constants.add(in.getName());
        }
        if (new HashSet<>(constants).size() < constants.size()) {
            throw new CodecException("field " + Printable.quote(name) + " lists an enum constant twice");
        }
        return new Column(name, kind, type, List.copyOf(constants));
    }

    void write(ByteWriter out) {
        out.putString(name);
        out.putVarint(kind);
        if (kind >= Kind.ENUM) {
            out.putString(type);
        }
        if (kind == Kind.ENUM) {
            out.putVarint(constants.size());
            constants.forEach(out::putString);
        }
    }

    /** An enum that was renamed, as a shrinker does, is still the same one if it has kept a constant. */
    boolean hasTypeOf(Column other) {
        return kind == other.kind
                && (Names.simple(type).equals(Names.simple(other.type))
                        || !Collections.disjoint(new HashSet<>(constants), other.constants));
    }

    public String describeType() {
        return kind < Kind.ENUM ? Kind.name(kind) : Kind.name(kind) + " " + Printable.of(type);
    }
}
