package io.tickbus;

/** What a {@link Worker} does while it has no message. */
public enum Idle {
    /**
     * Naps for up to a millisecond while the bus is in use, so that posters pay no system call to wake it, and uses no
     * CPU once the bus has gone quiet.
     */
    SLEEP,
    /** Offers its core to other threads, and keeps it busy if there are none. */
    YIELD,
    /** Keeps a core to itself, for the lowest latency. */
    SPIN
}
