package io.tickbus.aeron.internal.session;

import io.tickbus.Message;
import io.tickbus.aeron.internal.transport.Incoming;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.RowWriter;

/** Packs rows for one peer into frames, each as full as one packet allows. A row too long for a frame goes in pieces. */
final class RowsOut {
    private static final int HEADER = 1;
    private static final byte[] CAUGHT_UP = {Frame.CAUGHT_UP};

    private final Home home;
    private final int version;
    private final RowWriter writer;
    private final Sink sink;
    private final int packetLength;
    private ByteWriter frame;
    private int type = Frame.ROWS;
    private int rows;

    /** Takes a frame, and copies it before it returns. */
    interface Sink {
        void send(byte[] bytes, int offset, int length);
    }

    RowsOut(Home home, int version, Sink sink) {
        this(home, version, new RowWriter(home.objects(version), longestFrame(version) - HEADER), sink);
    }

    private RowsOut(Home home, int version, RowWriter writer, Sink sink) {
        this.home = home;
        this.version = version;
        this.writer = writer;
        this.sink = sink;
        packetLength = home.settings.site().address().packetLength();
        frame = newFrame();
    }

    private static int longestFrame(int version) {
        return version > Hello.FORM ? Frame.MAX_IN_PIECES : Incoming.MAX_FRAME;
    }

    private ByteWriter newFrame() {
        return Frame.start(type, new ByteWriter(2 * packetLength));
    }

    /**
     * Returns the bytes that the row took. If it throws, the frames are whole without it.
     *
     * @throws CodecException if the peer could not read it. The run may then go on
     */
    int write(Message<?> message, int mark) throws CodecException {
        int before = frame.size();
        try {
            writer.write(message, mark, null, frame);
        } catch (CodecException | RuntimeException | Error unwritable) {
            frame.resize(before);
            shrink();
            throw unwritable;
        }
        int length = frame.size() - before;
        if (frame.size() <= packetLength) {
            rows++;
        } else {
            startNextFrameWith(before);
        }
        return length;
    }

    private void startNextFrameWith(int row) {
        cutAt(row);
        rows = 1;
        if (frame.size() > Incoming.MAX_FRAME) {
            shrink();
        }
    }

    void define(Message<?> message) throws CodecException {
        int before = frame.size();
        writer.define(message, frame);
        if (frame.size() > packetLength) {
            cutAt(before);
        }
    }

    private void cutAt(int lastEntry) {
        send(lastEntry);
        frame.discard(lastEntry - HEADER);
    }

    /** So that one large message does not cost its size for each peer from then on. */
    private void shrink() {
        flush();
        frame = newFrame();
    }

    int definitions() {
        return writer.definitions();
    }

    RowsOut sequel(Sink later) {
        return new RowsOut(home, version, writer.sequel(), later);
    }

    /** Puts the rows that follow in frames of this type. */
    void use(int frameType) {
        if (frameType != type) {
            flush();
            type = frameType;
        }
    }

    /** Follows the last of the values that were retained before the peer came. */
    void endValues() {
        flush();
        type = Frame.ROWS;
        if (version > Hello.FORM) {
            sink.send(CAUGHT_UP, 0, CAUGHT_UP.length);
        }
    }

    void flush() {
        send(frame.size());
        frame.resize(HEADER);
    }

    /** The type of each piece is written over the last byte of the one before, which has gone by then. */
    private void send(int end) {
        if (end == HEADER) {
            return;
        }
        byte[] bytes = frame.array();
        int start = 0;
        int sent = 0;
        for (; end - start > Incoming.MAX_FRAME; start += Incoming.MAX_FRAME - HEADER) {
            bytes[start] = Frame.PIECE;
            sink.send(bytes, start, Incoming.MAX_FRAME);
            sent += Incoming.MAX_FRAME;
        }
        bytes[start] = (byte) type;
        sink.send(bytes, start, end - start);
        home.counters.sent.addAndGet(rows);
        home.counters.bytesSent.addAndGet(sent + end - start);
        rows = 0;
    }
}
