package io.tickbus.internal.deliver;

import io.tickbus.internal.route.Subscriber;

/**
 * The seam for a feature that looks at an inbox's messages on their way to the handlers. An inbox has a fixed list of
 * turns, which {@code InboxCore} makes, and one that wants nothing costs nothing. Every call is on the draining thread.
 *
 * <p>A handler may dispatch, so one message can begin and end inside another, each with a {@link Delivery} of its own.
 *
 * <p>A turn may be shown more than it wants. One that starts to want something in the middle of a message is asked about
 * the remaining subscribers, and sees neither the message's beginning nor its end.
 */
public interface Turn {
    /** What a turn wants to be shown. Each includes {@link #STATE}, unless it is {@link #NONE}. */
    enum Interest {
        NONE,
        /** Drains, and the messages that retain or forget a value. The others stay on the fast way. */
        STATE,
        /** A say about the subscribers that it {@linkplain #concerns concerns}. Other topics stay on the fast way. */
        SOME_SUBSCRIBERS,
        /** Every message. */
        MESSAGES,
        /** Every message, and a say about each subscriber, which takes the careful way. */
        SUBSCRIBERS
    }

    /** What becomes of a message that has reached a subscriber. */
    enum Verdict {
        CALL,
        /** It will get the message later, and so counts as having heard it. */
        LATER,
        SKIP
    }

    /** Whoever changes the answer must then step the version of the routes, since only that has it asked again. */
    Interest interest();

    /** Tells whether {@link Interest#SOME_SUBSCRIBERS} includes this one. The same rule holds for a change of the answer. */
    default boolean concerns(Subscriber subscriber) {
        return false;
    }

    /** Precedes a message's handlers. {@link Delivery#cause} tells where it comes from. */
    default void begin(Delivery delivery) {}

    /** Precedes the call of one handler. The first turn that does not say {@code CALL} decides. */
    default Verdict admit(Subscriber subscriber, Delivery delivery) {
        return Verdict.CALL;
    }

    /** Follows the call of a handler that was admitted and has consumed the message. */
    default void consumed(Subscriber subscriber, Delivery delivery) {}

    /** Follows a message's handlers, whether they returned or threw. */
    default void end(Delivery delivery) {}

    default void beginDrain() {}

    /** Follows a drain's last message, and precedes its afterDrain actions. */
    default void endDrain(int taken) {}

    /** Follows a drain, or all the drains of a settle or an advance, even if they throw. */
    default void endFrame() {}
}
