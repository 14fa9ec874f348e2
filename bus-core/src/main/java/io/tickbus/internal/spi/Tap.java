package io.tickbus.internal.spi;

import io.tickbus.Message;
import java.util.List;

/** Watches what one inbox or worker takes, or decides it. Every call but {@link #closed} is on the draining thread. */
public interface Tap {
    /**
     * Makes one drain, of which a settle or an advance has several.
     *
     * @return how many messages it took; the afterDrain actions follow if there were any
     */
    default int pass(Feed feed) {
        return feed.takeAsUsual();
    }

    /**
     * Sees a message from the ring, a forget too, before its handlers do.
     *
     * @param marksAhead how many from-now scopes of the inbox were opened after it was posted
     */
    default void taken(Message<?> message, int marksAhead) {}

    /** Tells whether {@link #taken} may be spared all but the forgets, which lets the inbox take the rest by the stretch. */
    default boolean seesOnlyForgets() {
        return false;
    }

    /** Precedes the delivery of a message that a paused scope kept, or that a retained subscription catches up on. */
    default void keptDelivered() {}

    /** Sees what a retained subscription is about to catch up on, and returns what it is to get. */
    default List<Message<?>> catchUp(List<Message<?>> retained) {
        return retained;
    }

    /** Follows a drain, or a whole settle or advance, even one that throws. */
    default void endFrame() {}

    /** Tells a settle whether it is done with this inbox. */
    default boolean isSettled(boolean usual) {
        return usual;
    }

    /** Tells a settle to go on although its time is up, as a replay that was held at a breakpoint must. */
    default boolean owesPass() {
        return false;
    }

    /** Follows the closing of the inbox, on the thread that closed it. */
    default void closed() {}
}
