package io.tickbus.internal.schema;

import io.tickbus.internal.util.Text;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The numbers that an enum field stores. They go by the constants' names, not their ordinals, so that a reloaded enum
 * with other constants still reads the messages posted before. 0 is null.
 */
public final class EnumCodes<E extends Enum<E>> {
    private final WeakType type;
    private final Map<String, Integer> codes;
    private final int[] byOrdinal;
    private final List<WeakReference<E>> byCode = new ArrayList<>();

    EnumCodes(Class<E> enumType, Map<String, Integer> earlier) {
        type = new WeakType(enumType);
        E[] constants = enumType.getEnumConstants();
        if (constants == null) {
            throw new IllegalArgumentException("type " + Text.of(type.name())
                    + " is not an enum, or a shrinker removed its values(); pass the enum's class, or use objectField");
        }
        codes = new HashMap<>(earlier);
        byOrdinal = new int[constants.length];
        for (E constant : constants) {
            int unused = codes.size() + 1;
            int code = codes.computeIfAbsent(constant.name(), name -> unused);
            byOrdinal[ordinal(constant)] = code;
            while (byCode.size() <= code) {
                byCode.add(new WeakReference<>(null));
            }
            byCode.set(code, new WeakReference<>(constant));
        }
    }

    WeakType type() {
        return type;
    }

    Map<String, Integer> byName() {
        return codes;
    }

    public int encode(@Nullable E constant) {
        return constant == null ? 0 : byOrdinal[ordinal(constant)];
    }

    /** Returns null for a constant that this copy of the enum lacks. */
    @Nullable
    E decode(int code) {
        return code < byCode.size() ? byCode.get(code).get() : null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EnumCodes<?> that && type.equals(that.type);
    }

    @Override
    public int hashCode() {
        return type.hashCode();
    }

    @SuppressWarnings("EnumOrdinal") // only as an index into a table made from this very class
    private static int ordinal(Enum<?> constant) {
        return constant.ordinal();
    }
}
