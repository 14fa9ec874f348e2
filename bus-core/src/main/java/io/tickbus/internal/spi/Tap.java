package io.tickbus.internal.spi;

import io.tickbus.Message;
import java.util.List;

/**
 * Watches what one inbox or worker takes, and changes none of it. Every call but {@link #closed} is on the draining
 * thread. A frame is one drain, or all the drains of a settle or an advance.
 */
public interface Tap {
    /** Precedes each drain. */
    default void beginDrain() {}

    /**
     * Sees a message from the ring, a forget too, before its handlers do.
     *
     * @param marksAhead how many from-now scopes of the inbox were opened after it was posted
     */
    default void taken(Message<?> message, int marksAhead) {}

    /** Tells whether {@link #taken} may be spared all but the forgets, which keeps the inbox on the fast way. */
    default boolean seesOnlyForgets() {
        return false;
    }

    /** Precedes the delivery of a message that a paused scope kept, or that a retained subscription catches up on. */
    default void keptDelivered() {}

    /** Sees the values that a retained subscription is about to catch up on. */
    default void caughtUp(List<Message<?>> retained) {}

    /** Follows a drain's last message, and precedes its afterDrain actions. */
    default void endDrain(int taken) {}

    /** Follows each drain that a settle makes. */
    default void settling() {}

    /** Follows a frame, even one that throws. */
    default void endFrame() {}

    /** Follows the closing of the inbox, on the thread that closed it. */
    default void closed() {}
}
