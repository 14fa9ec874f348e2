package io.tickbus.record.internal.codec;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The contents of a {@code Codecs}, whose API does not show them. */
public record Rules(List<StandIn<?, ?>> standIns, Map<Class<?>, List<Class<?>>> subtypes) {
    private static volatile @Nullable Function<Object, Rules> finder;

    /** {@code Codecs} calls this as it is initialised, and so before there is one to ask about. */
    public static void findWith(Function<Object, Rules> contents) {
        finder = contents;
    }

    public static Rules of(Object codecs) {
        return Objects.requireNonNull(finder).apply(codecs);
    }
}
