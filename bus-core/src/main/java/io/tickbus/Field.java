package io.tickbus;

/**
 * A named, typed part of one {@link Topic}'s messages. Keep it in a {@code static final}, where the JIT folds it away.
 *
 * @param <T> the topic's type
 */
public sealed interface Field<T>
        permits IntField, LongField, FloatField, DoubleField, BooleanField, EnumField, ObjectField {
    /** Returns the name as declared. */
    String name();

    /** Returns the declared class, such as {@code float.class}, or {@code Object} once that is unloaded. */
    Class<?> type();
}
