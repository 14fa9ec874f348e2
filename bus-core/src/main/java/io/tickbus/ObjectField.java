package io.tickbus;

import io.tickbus.internal.schema.Fields;

/**
 * A reference in a message, from {@link Topic#objectField}.
 *
 * @param <T> the topic's type
 * @param <V> the object's type
 */
public sealed interface ObjectField<T, V> extends Field<T> permits Fields.OfObject {}
