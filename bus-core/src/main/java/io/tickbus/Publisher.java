package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.internal.util.Checks;

/** Somewhere to post: a {@link Bus}, or a {@link Batch} in front of one. */
public sealed interface Publisher permits Bus, Batch {
    /** Starts a message, which nobody sees until the draft is posted. */
    @CheckReturnValue
    <T> Draft<T> begin(Topic<T> topic);

    /**
     * Starts a message that carries an event, on {@linkplain Topic#of(Class) the topic of its class}, so that it can be
     * given a target, retained, delayed or dispatched.
     *
     * @throws IllegalArgumentException as {@link #post(Object)} does
     */
    @CheckReturnValue
    default <T> Draft<T> begin(T event) {
        return begin(Topic.ofEvent(event)).value(event);
    }

    /** Starts a message with the topic, target and contents of another, and to be retained if that was. */
    @CheckReturnValue
    default <T> Draft<T> beginCopy(Message<T> message) {
        return begin(Checks.given(message, "message").topic()).fillFrom(message);
    }

    /** Posts a message with no target and no field set, as {@link Draft#post} does. */
    default void post(Topic<?> topic) {
        begin(topic).post();
    }

    /**
     * Posts an event, with no target, on {@linkplain Topic#of(Class) the topic of its class}, as {@link Draft#post} does.
     * The event is not copied and its handlers run later, so do not change or reuse it.
     *
     * @throws IllegalArgumentException for what can only be a slip: a draft, a message, a field, a {@link Class}, a
     *     lambda or an instance of an anonymous class
     */
    default void post(Object event) {
        begin(event).post();
    }

    /** Posts a value, with no target, on a topic made by {@link Topic#of(String, Class) Topic.of}, as {@link Draft#post} does. */
    default <T> void post(Topic<T> topic, T value) {
        begin(topic).value(value).post();
    }
}
