package io.tickbus.aeron.internal.session;

import io.tickbus.aeron.internal.transport.Incoming;
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Printable;

/** The first byte of each Aeron message, which says what follows. docs/wire.md has the layouts. */
final class Frame {
    static final int HELLO = 1;
    static final int REFUSE = 2;
    static final int BYE = 3;
    static final int BEAT = 4;
    static final int TOPIC = 5;
    static final int OFFERED = 6;
    static final int ACCEPT = 7;
    static final int ROWS = 8;

    // Since version 2.
    static final int PIECE = 9;
    static final int RETURNED = 10;
    static final int CAUGHT_UP = 11;
    static final int KICK = 12;

    /** As in a recording. */
    static final int MAX_OBJECT = 4 << 20;
    /** The most that a frame and its pieces hold: such an object, the rest of its row, and its topic's definition. */
    static final int MAX_IN_PIECES = MAX_OBJECT + Incoming.MAX_FRAME;

    private static final int MAX_REASON_BYTES = 1 << 14;

    private Frame() {}

    /** Empties {@code out} and starts a frame in it. */
    static ByteWriter start(int type, ByteWriter out) {
        out.resize(0);
        out.putByte(type);
        return out;
    }

    static String readReason(ByteReader in) throws CodecException {
        return Printable.of(in.getString(MAX_REASON_BYTES));
    }
}
