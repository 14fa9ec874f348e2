package io.tickbus.internal.deliver;

/** What one thread is handling, as {@link Witness}es note it. Only that thread touches it. */
public class Handling {
    /** The trace number of the message that is being handled, if one is. */
    public long cause;
    /** The number of the handler or action that is running, if one is. */
    public int handler;

    protected Handling(long cause, int handler) {
        this.cause = cause;
        this.handler = handler;
    }
}
