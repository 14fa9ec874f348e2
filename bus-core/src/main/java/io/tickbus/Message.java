package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.internal.schema.Envelope;
import org.jspecify.annotations.Nullable;

/**
 * A message as a handler reads it. It is valid only during the handler's call, on its thread, because the inbox reuses
 * it for the next: {@link #copy} gives one to keep. Using it while no handler runs throws
 * {@link IllegalStateException}, and reading another topic's field throws {@link IllegalArgumentException}.
 *
 * @param <T> the topic's type
 */
public sealed interface Message<T> permits Envelope {
    /** Returns the topic that it was posted on. */
    @CheckReturnValue
    Topic<T> topic();

    /** Tells whether it was posted {@linkplain Draft#to to} an entity. */
    @CheckReturnValue
    boolean hasTarget();

    /** Returns the entity that it is about, or throws {@link IllegalStateException} if it names none. */
    @CheckReturnValue
    long target();

    /** Reads a field; 0 if it was not set. */
    @CheckReturnValue
    int get(IntField<T> field);

    /** Reads a field; 0 if it was not set. */
    @CheckReturnValue
    long get(LongField<T> field);

    /** Reads a field; 0 if it was not set. */
    @CheckReturnValue
    float get(FloatField<T> field);

    /** Reads a field; 0 if it was not set. */
    @CheckReturnValue
    double get(DoubleField<T> field);

    /** Reads a field; false if it was not set. */
    @CheckReturnValue
    boolean get(BooleanField<T> field);

    /** Reads a field; null if it was not set. */
    @CheckReturnValue
    <E extends Enum<E>> @Nullable E get(EnumField<T, E> field);

    /** Reads a field; null if it was not set. */
    @CheckReturnValue
    <V> @Nullable V get(ObjectField<T, V> field);

    /** Reads a field of any kind, for consoles and scripts. Boxing a number may allocate. */
    @CheckReturnValue
    @Nullable
    Object getBoxed(Field<T> field);

    /**
     * Returns the value of a topic made by {@link Topic#of(String, Class) Topic.of}, or the event that was posted. On a
     * topic of fields, and on a forget, it throws {@link IllegalStateException}.
     */
    @CheckReturnValue
    T value();

    /** Returns the name of the peer that it came from over a bridge, or null if it was posted on this bus. */
    @CheckReturnValue
    @Nullable
    String origin();

    /** Tells whether it was posted on {@code topic}. */
    @CheckReturnValue
    boolean is(Topic<?> topic);

    /** Returns this message, typed, or throws {@link IllegalArgumentException} unless it {@link #is} of that topic. */
    @CheckReturnValue
    <U> Message<U> as(Topic<U> topic);

    /**
     * Returns a message that stays valid, on any thread. It shares its objects with this one. Copies are equal when
     * their topics, targets and contents are: primitives by their bits, and objects by {@code equals}.
     */
    @CheckReturnValue
    Message<T> copy();

    /** Keeps this message from the remaining handlers of this inbox or worker only. A copy cannot be consumed. */
    void consume();

    /** Returns the topic, target and contents on one line of bounded length. It never throws. */
    @Override
    String toString();
}
