package io.tickbus;

import io.tickbus.internal.schema.Fields;

/**
 * A {@code long} in a message, from {@link Topic#longField}.
 *
 * @param <T> the topic's type
 */
public sealed interface LongField<T> extends Field<T> permits Fields.OfLong {}
