package io.tickbus.aeron.internal.session;

import io.tickbus.Message;
import io.tickbus.aeron.internal.transport.Incoming;
import io.tickbus.aeron.internal.transport.Outgoing;
import io.tickbus.internal.util.Text;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.RowWriter;
import org.jspecify.annotations.Nullable;

/** Packs the messages for one peer into frames, each as full as one packet allows. */
final class RowsOut {
    private static final int HEADER = 1;

    private final String peer;
    private final Outgoing outgoing;
    private final Counters counters;
    private final int packetLength;
    private final RowWriter writer;
    private final ByteWriter frame;
    private int rows;
    private @Nullable Throwable failure;

    RowsOut(Home home, String peer, Outgoing outgoing) {
        this.peer = peer;
        this.outgoing = outgoing;
        counters = home.counters;
        packetLength = home.settings.site().address().packetLength();
        writer = new RowWriter(home.objects);
        frame = Frame.start(Frame.ROWS, new ByteWriter(2 * packetLength));
    }

    /** Never throws. After a {@link #failure} it writes no more, so that what the peer gets has no gap. */
    void write(Message<?> message, int mark) {
        if (failure != null || peer.equals(message.origin())) {
            return;
        }
        int before = frame.size();
        try {
            writer.write(message, mark, null, frame);
            if (frame.size() > packetLength) {
                startNextFrameAt(before, message);
            }
            rows++;
        } catch (CodecException | RuntimeException | Error unwritable) {
            frame.resize(before);
            failure = unwritable;
        }
    }

    private void startNextFrameAt(int row, Message<?> message) throws CodecException {
        int length = HEADER + frame.size() - row;
        if (length > Incoming.MAX_FRAME) {
            throw new CodecException(
                    "a message of topic " + Text.quote(message.topic().name()) + " takes " + length
                            + " bytes, past the limit of " + Incoming.MAX_FRAME + "; send it in parts");
        }
        send(row);
        frame.discard(row - HEADER);
        frame.array()[0] = Frame.ROWS;
    }

    void flush() {
        send(frame.size());
        frame.resize(HEADER);
    }

    private void send(int length) {
        if (length > HEADER) {
            outgoing.send(frame.array(), length);
            counters.sent.addAndGet(rows);
            counters.bytesSent.addAndGet(length);
            rows = 0;
        }
    }

    /** Returns why a message could not be written, if one could not. */
    @Nullable
    Throwable failure() {
        return failure;
    }
}
