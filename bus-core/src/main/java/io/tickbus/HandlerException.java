package io.tickbus;

import io.tickbus.internal.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * A handler or an {@link Scope#afterDrain afterDrain} action threw. What it threw is the cause. On a tracing bus, its
 * text ends with the first 32 lines of {@link Bus#why}.
 */
public final class HandlerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The inbox or worker whose handler threw. */
    private final String inboxName;

    /** What stands for the handler once this has been serialised. */
    private final String handlerClass;

    private final transient @Nullable Object handler;
    private final transient @Nullable Message<?> message;

    HandlerException(String inboxName, String where, Object handler, @Nullable Message<?> message, Throwable cause) {
        this(inboxName, where, handler, message, cause, "");
    }

    HandlerException(
            String inboxName,
            String where,
            Object handler,
            @Nullable Message<?> message,
            Throwable cause,
            String chain) {
        super(
                "a handler of inbox " + Text.quote(inboxName) + " failed " + where + ": " + Text.of(cause)
                        + " (thrown by " + Text.classOf(handler) + ")" + chain,
                cause);
        this.inboxName = inboxName;
        this.handlerClass = handler.getClass().getName();
        this.handler = handler;
        this.message = message;
    }

    /** Returns the handler, action or {@link BusNode} that threw; after deserialisation, the name of its class. */
    public Object handler() {
        return handler == null ? handlerClass : handler;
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
