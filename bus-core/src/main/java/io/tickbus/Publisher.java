package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;

/** Somewhere to post: a {@link Bus}, or a {@link Batch} in front of one. */
public sealed interface Publisher permits Bus, Batch {
    /** Starts a message, which nobody sees until the draft is posted. */
    @CheckReturnValue
    <T> Draft<T> begin(Topic<T> topic);

    /** Posts a message with no target and no field set, as {@link Draft#post} does. */
    default void post(Topic<?> topic) {
        begin(topic).post();
    }

    /** Posts a value, with no target, on a topic made by {@link Topic#of}, as {@link Draft#post} does. */
    default <T> void post(Topic<T> topic, T value) {
        begin(topic).value(value).post();
    }
}
