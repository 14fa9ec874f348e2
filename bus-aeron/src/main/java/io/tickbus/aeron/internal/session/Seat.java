package io.tickbus.aeron.internal.session;

import io.tickbus.Batch;
import io.tickbus.aeron.PeerEvent;
import org.jspecify.annotations.Nullable;

/**
 * A connection's place in the {@link Roster}, which any thread may take from it by a kick.
 *
 * <p>A kick posts the {@code LEFT} at once, and that one place in the bus's order cuts both directions. The peer's
 * messages reach the bus under this object's monitor and only before the kick, so none follows the {@code LEFT}. The
 * {@link Outbox} sends to the peer until it takes that very event, so the peer is sent nothing that was posted later.
 */
final class Seat {
    final Hello peer;
    /** The origin of the peer's messages. It is interned: see {@link Recipient#isSourceOf}. */
    final String name;

    private final Thread bridgeThread = Thread.currentThread();
    private volatile @Nullable PeerEvent kick;
    private volatile boolean cutOff;
    private Runnable flush = () -> {};

    Seat(Hello peer) {
        this.peer = peer;
        name = peer.name().intern();
    }

    /** Sets what posts the messages that have been let in but not yet posted. */
    void flushBy(Runnable action) {
        flush = action;
    }

    /** A filter that kicks does so in the middle of a batch, and the messages that it passed before still count. */
    synchronized void take(PeerEvent left) {
        if (Thread.currentThread().equals(bridgeThread)) {
            flush.run();
        }
        kick = left;
    }

    /** For a kick whose {@code LEFT} found the bus full, so that later posts may overtake it: the peer gets no more. */
    void cutOff() {
        cutOff = true;
    }

    boolean isCutOff() {
        return cutOff;
    }

    /** Returns the {@code LEFT} of its kick, if it has been kicked. */
    @Nullable
    PeerEvent kick() {
        return kick;
    }

    /** Posts the peer's messages, unless it has been kicked or the bus has no room. */
    synchronized boolean post(Batch batch) {
        return kick == null && batch.tryFlush();
    }
}
