package io.tickbus.aeron.internal.transport;

/** Shared memory is too full for a driver or a stream. The message is the same each time, so it can be told once. */
public final class NoRoomException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    NoRoomException(String message) {
        super(message);
    }
}
