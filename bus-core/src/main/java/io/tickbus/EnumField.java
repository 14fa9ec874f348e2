package io.tickbus;

import io.tickbus.internal.schema.Fields;

/**
 * An enum constant in a message, from {@link Topic#enumField}.
 *
 * @param <T> the topic's type
 * @param <E> the enum
 */
public sealed interface EnumField<T, E extends Enum<E>> extends Field<T> permits Fields.OfEnum {}
