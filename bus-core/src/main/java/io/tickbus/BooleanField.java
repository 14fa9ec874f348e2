package io.tickbus;

import io.tickbus.internal.schema.Fields;

/**
 * A {@code boolean} in a message, from {@link Topic#booleanField}.
 *
 * @param <T> the topic's type
 */
public sealed interface BooleanField<T> extends Field<T> permits Fields.OfBoolean {}
