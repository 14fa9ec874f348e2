package io.tickbus.aeron.internal.session;

import java.util.concurrent.atomic.AtomicLong;

/** Written by a bridge's thread once a frame or a turn, and read by any. */
public final class Counters {
    public final AtomicLong sent = new AtomicLong();
    public final AtomicLong received = new AtomicLong();
    public final AtomicLong bytesSent = new AtomicLong();
    public final AtomicLong bytesReceived = new AtomicLong();
    public final AtomicLong bytesQueued = new AtomicLong();
    public final AtomicLong malformed = new AtomicLong();

    Counters() {}
}
