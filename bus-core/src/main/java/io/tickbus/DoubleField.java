package io.tickbus;

import io.tickbus.internal.schema.Fields;

/**
 * A {@code double} in a message, from {@link Topic#doubleField}.
 *
 * @param <T> the topic's type
 */
public sealed interface DoubleField<T> extends Field<T> permits Fields.OfDouble {}
