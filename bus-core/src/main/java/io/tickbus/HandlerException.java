package io.tickbus;

import org.jspecify.annotations.Nullable;

/** A handler or an {@link Scope#afterDrain afterDrain} action threw. What it threw is the cause. */
public final class HandlerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The inbox or worker whose handler threw. */
    private final String inboxName;

    private final transient @Nullable Message<?> message;

    HandlerException(String inboxName, @Nullable Message<?> message, Throwable cause) {
        super(
                "a handler of inbox " + Text.quote(inboxName) + " failed "
                        + (message == null ? "in afterDrain" : "on " + message) + ": " + Text.of(cause),
                cause);
        this.inboxName = inboxName;
        this.message = message;
    }

    /** Returns the name of the inbox or worker whose handler threw. */
    public String inboxName() {
        return inboxName;
    }

    /** Returns a copy of the message being handled, or null if an {@code afterDrain} action threw. */
    public @Nullable Message<?> message() {
        return message;
    }
}
