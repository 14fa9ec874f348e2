package io.tickbus;

import io.tickbus.internal.schema.Fields;

/**
 * An {@code int} in a message, from {@link Topic#intField}.
 *
 * @param <T> the topic's type
 */
public sealed interface IntField<T> extends Field<T> permits Fields.OfInt {}
