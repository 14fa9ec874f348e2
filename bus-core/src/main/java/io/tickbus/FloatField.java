package io.tickbus;

/**
 * A {@code float} in a message, from {@link Topic#floatField}.
 *
 * @param <T> the topic's type
 */
public sealed interface FloatField<T> extends Field<T> permits Fields.OfFloat {}
