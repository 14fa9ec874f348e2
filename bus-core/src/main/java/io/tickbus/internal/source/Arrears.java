package io.tickbus.internal.source;

/**
 * The messages that an inbox has taken, or need not take, and still owes to some of its handlers. While its {@link
 * Requests} say that any are due, a drain takes nothing from the source. Only the draining thread calls this.
 */
public interface Arrears {
    /** Tells whether the next one that is due may be delivered, or must wait for the source's {@link Brake}. */
    boolean isReady();

    /**
     * Takes one step, and tells whether that delivered a message.
     *
     * @param braked whether the brake counts
     * @param timeoutNanos how long to wait for a stalled thread, after which the step is not ready
     */
    boolean payNext(boolean braked, long timeoutNanos);
}
