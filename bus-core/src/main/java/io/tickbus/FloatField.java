package io.tickbus;

import io.tickbus.internal.schema.Fields;

/**
 * A {@code float} in a message, from {@link Topic#floatField}.
 *
 * @param <T> the topic's type
 */
public sealed interface FloatField<T> extends Field<T> permits Fields.OfFloat {}
