package io.tickbus;

/**
 * An {@code int} in a message, from {@link Topic#intField}.
 *
 * @param <T> the topic's type
 */
public sealed interface IntField<T> extends Field<T> permits Fields.OfInt {}
