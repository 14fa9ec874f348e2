package io.tickbus.internal.spi;

/** Has a post unpark a thread, as it does a sleeping worker's, so that an inbox of a quiet bus need not be polled. */
public interface Alarm extends AutoCloseable {
    /**
     * Returns false if a message is on its way to the inbox already, or the bus is closed. Otherwise the next post, or
     * the bus's closing, unparks the thread. That may also happen for no reason. Call it on the draining thread. It
     * allocates nothing.
     */
    boolean set();

    /** Lets go of the thread. */
    @Override
    void close();
}
