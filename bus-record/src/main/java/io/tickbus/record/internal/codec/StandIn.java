package io.tickbus.record.internal.codec;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A rule that objects of one type are stored as objects of another. */
public record StandIn<T, S>(Class<T> type, Class<S> stored, Function<T, S> store, Function<S, T> resolve) {
    @Nullable
    Object standInOf(Object value) {
        return store.apply(type.cast(value));
    }

    @Nullable
    Object objectOf(Object standIn) {
        return resolve.apply(stored.cast(standIn));
    }
}
