package io.tickbus.aeron.internal.session;

import io.tickbus.aeron.internal.transport.Address;
import io.tickbus.aeron.internal.transport.Outgoing;
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import org.jspecify.annotations.Nullable;

/**
 * Puts together a peer's frames that were too long for Aeron. A bus counts messages and not bytes, so this also keeps the
 * peer from filling the heap with large messages while the game has yet to take them.
 */
final class Pieces {
    private static final int MAX_UNTAKEN = Outgoing.MAX_QUEUED / 2;

    private final Home home;
    private @Nullable ByteWriter collected;
    private int untaken;
    /** What the inboxes must get to before there is room for more, or -1. */
    private long awaited = -1;

    Pieces(Home home) {
        this.home = home;
    }

    boolean isCollecting() {
        return collected != null;
    }

    /** Returns all that has been collected, with this. */
    ByteWriter add(ByteReader piece) throws CodecException {
        ByteWriter bytes = collected == null ? new ByteWriter(0) : collected;
        collected = bytes;
        int length = piece.remaining();
        if (length >= Frame.MAX_IN_PIECES - bytes.size()) {
            throw new CodecException("a frame in pieces is past the limit of " + Frame.MAX_IN_PIECES + " bytes");
        }
        bytes.putBytes(piece.array(), piece.take(length), length);
        return bytes;
    }

    /** Points {@code rows} at the pieces so far, and then the rest of {@code last}. */
    void finish(ByteReader last, ByteReader rows) throws CodecException {
        if (collected == null) {
            int length = last.remaining();
            rows.wrap(last.array(), last.take(length), length);
            untaken += length > Address.LOCAL_MTU ? length : 0; // only one large row makes a frame so long
        } else {
            ByteWriter whole = add(last);
            rows.wrap(whole.array(), 0, whole.size());
            untaken += whole.size();
            collected = null;
        }
    }

    /** Tells whether the next frame may be read. Ask when all of the last has been posted. */
    boolean hasRoom() {
        if (untaken < MAX_UNTAKEN) {
            return true;
        }
        awaited = awaited < 0 ? home.outbox.head() : awaited;
        if (!home.hasPassed(awaited)) {
            return false;
        }
        awaited = -1;
        untaken = 0;
        return true;
    }
}
