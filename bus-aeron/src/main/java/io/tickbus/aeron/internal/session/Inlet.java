package io.tickbus.aeron.internal.session;

import io.tickbus.aeron.internal.transport.Incoming;
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.CodecException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that is read from one peer, and when it was last heard from. */
final class Inlet {
    /** Not the type of a frame: none has come, or the bus has no room for the last. */
    static final int NOTHING = -1;

    /** The rest of the frame that {@link #next} returned the type of. */
    final ByteReader frame = new ByteReader();

    private @Nullable Incoming incoming;
    private @Nullable RowsIn rows;
    private long heardAt;
    private boolean blocked;

    void readFrom(Incoming stream) {
        incoming = stream;
    }

    /** Sets what takes the peer's rows from now on, or with null, that nothing does. */
    void postBy(@Nullable RowsIn taker) {
        rows = taker;
        blocked = false;
    }

    /** Posts what is left of the last frame, and then moves to the next. */
    int next(long now) throws CodecException {
        blocked = rows != null && !rows.post();
        if (blocked) {
            heardAt = now; // its silence is of our making
        }
        if (blocked || incoming == null || !incoming.next()) {
            return NOTHING;
        }
        heardAt = now;
        if (incoming.isBroken()) {
            throw new CodecException("a frame is cut short, or past the limit of " + Incoming.MAX_FRAME + " bytes");
        }
        return frame.wrap(incoming.bytes(), 0, incoming.length()).getByte();
    }

    /** Takes the frame if it belongs to the rows of a peer that has joined, and tells whether it did. */
    boolean takeRows(int type) throws CodecException {
        return rows != null && rows.take(type, frame);
    }

    /** Drops what has come. */
    void discard() {
        if (incoming != null) {
            incoming.discard();
        }
    }

    boolean isOpen() {
        return incoming != null;
    }

    Incoming incoming() {
        return Objects.requireNonNull(incoming);
    }

    boolean hasEnded() {
        return incoming != null && incoming.hasEnded();
    }

    void restartClock(long now) {
        heardAt = now;
    }

    long silentFor(long now) {
        return now - heardAt;
    }

    /** Tells whether its messages wait for room on the bus. */
    boolean isBlocked() {
        return blocked;
    }
}
