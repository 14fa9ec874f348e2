package io.tickbus.aeron;

import io.tickbus.aeron.internal.session.Counters;

/**
 * An unchanging snapshot from {@link Bridge#stats}. Counts run from the bridge's start, over all its peers. They are
 * read one after another while it runs, so they agree exactly only when it is at rest.
 */
public final class BridgeStats {
    private final long sent;
    private final long received;
    private final long bytesSent;
    private final long bytesReceived;
    private final long bytesQueued;
    private final long malformed;

    BridgeStats(Counters counters) {
        sent = counters.sent.get();
        received = counters.received.get();
        bytesSent = counters.bytesSent.get();
        bytesReceived = counters.bytesReceived.get();
        bytesQueued = counters.bytesQueued.get();
        malformed = counters.malformed.get();
    }

    /** Returns the messages sent or queued. One that goes to three peers counts three times. */
    public long sent() {
        return sent;
    }

    /** Returns the messages from peers that were posted to the bus. */
    public long received() {
        return received;
    }

    /** Returns the bytes that the {@link #sent} messages took, without Aeron's headers. */
    public long bytesSent() {
        return bytesSent;
    }

    /** Returns the same for the messages that came from peers. */
    public long bytesReceived() {
        return bytesReceived;
    }

    /** Returns the bytes that wait now for peers that are behind. */
    public long bytesQueued() {
        return bytesQueued;
    }

    /** Returns how many connections were ended for what they sent, those that never gave a name too. */
    public long malformed() {
        return malformed;
    }

    /** Returns everything here on one line, whose layout may change. */
    @Override
    public String toString() {
        return "sent " + sent + " messages in " + bytesSent + " bytes, received " + received + " in " + bytesReceived
                + "; " + bytesQueued + " bytes queued; " + malformed + " malformed connections";
    }
}
