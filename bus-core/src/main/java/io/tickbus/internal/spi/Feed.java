package io.tickbus.internal.spi;

import io.tickbus.Message;
import org.jspecify.annotations.Nullable;

/** The steps of a drain, for a {@link Pilot} to take during {@link Pilot#pass}. */
public interface Feed {
    /** Takes what the drain would have taken, within its caller's limit and time, and returns how many. */
    int takeAsUsual();

    /** Delivers one message that a scope kept or catches up on, and tells whether there was one. */
    boolean deliverKept();

    /** Tells whether {@link #stepKept} has anything to do. */
    boolean isKeptDue();

    /** Delivers one kept message or has one subscription catch up, whatever is upstream, and tells whether it delivered. */
    boolean stepKept();

    /** Forgets all that scopes have kept or have yet to catch up on, with no handler called. */
    void dropKept();

    /** Returns the ring's next message, valid until the next call, or null if none is ready. It never waits. */
    @Nullable
    Message<?> peek();

    /** Delivers the message that was peeked at. */
    void take();

    /** Drops the message that was peeked at. */
    void skip();

    /** Delivers a message that is not from the ring. {@code marksAhead} is as in {@link Tap#taken}. */
    void inject(Message<?> message, int marksAhead);

    /** Tells whether this drain is a frame by itself, and not one of a settle's or an advance's. */
    boolean isWholeFrame();

    /** Tells whether a handler has failed with no {@code onError} to take it, or the inbox has closed. */
    boolean mustStop();
}
