package io.tickbus.internal.spi;

import io.tickbus.Message;
import java.util.List;

/** Decides what one inbox takes, as a replay does. Every call is on the draining thread. */
public interface Pilot {
    /**
     * Makes one drain, of which a settle or an advance has several.
     *
     * @return how many messages it took; the afterDrain actions follow if there were any
     */
    default int pass(Feed feed) {
        return feed.takeAsUsual();
    }

    /** Is given the values that a retained subscription would catch up on, and returns those that it is to get. */
    default List<Message<?>> catchUp(String topic, List<Message<?>> retained) {
        return retained;
    }

    /** Tells a settle whether it is done with this inbox. */
    default boolean isSettled(boolean usual) {
        return usual;
    }

    /** Tells a settle to go on although its time is up, as a replay that was held at a breakpoint must. */
    default boolean owesPass() {
        return false;
    }
}
