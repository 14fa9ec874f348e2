package io.tickbus.aeron.internal.session;

import io.tickbus.Message;
import io.tickbus.aeron.internal.transport.Outgoing;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.RowWriter;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * The retained values that a joining peer has yet to get. They are encoded a few in each turn, and only when Aeron has
 * taken those before. So however many they are, they fill no queue and hold up no other peer.
 */
final class CatchUp {
    private static final int BYTES_A_TURN = 128 << 10;

    private final Home home;
    private final RowsOut rows;
    private final Outgoing outgoing;
    private Queue<Value> values = new ArrayDeque<>();
    /** How many topics were defined when the messages were told to wait, or -1 if they do not. */
    private int definitions = -1;

    private boolean done;

    /**
     * @param returned whether the peer itself posted it
     * @param unsendable the values of its topic that have been reported
     */
    record Value(Message<?> message, boolean returned, Targets unsendable) {}

    CatchUp(Home home, RowsOut rows, Outgoing outgoing) {
        this.home = home;
        this.rows = rows;
        this.outgoing = outgoing;
    }

    void add(Value value) {
        values.add(value);
    }

    boolean isDone() {
        return done;
    }

    /**
     * Returns a writer for the messages that come meanwhile, whose frames wait in the peer's queue. It is all one run
     * of rows to the reader, who numbers the topics as they are defined. So those of the values are defined first.
     */
    RowsOut holdMessages() {
        try {
            for (Value value : values) {
                rows.define(value.message);
            }
        } catch (CodecException tooMany) {
            throw new UncheckedIOException(tooMany);
        }
        definitions = rows.definitions();
        outgoing.hold();
        return rows.sequel(outgoing::send);
    }

    /** Returns more than 0 if it sent or passed over anything. */
    int work() {
        if (done) {
            return 0;
        }
        int bytes = 0;
        while (bytes < BYTES_A_TURN && outgoing.isClearAhead() && !values.isEmpty()) {
            bytes += write(values.remove());
        }
        if (values.isEmpty()) {
            finish();
        }
        return bytes;
    }

    private int write(Value value) {
        try {
            rows.use(value.returned ? Frame.RETURNED : Frame.ROWS);
            return rows.write(value.message, RowWriter.RETAINED);
        } catch (CodecException unwritable) {
            if (value.unsendable.add(value.message)) {
                home.report(unwritable);
            }
            return BYTES_A_TURN; // finding that out may have taken as long
        }
    }

    private void finish() {
        done = true;
        values = new ArrayDeque<>(0); // it does not shrink by itself
        rows.endValues();
        if (definitions >= 0) {
            if (definitions != rows.definitions()) {
                // The rows that wait have the wrong numbers, so they stay held until the connection drops them.
                throw new IllegalStateException("a topic gained a field while the retained values were being sent");
            }
            outgoing.release();
        }
    }
}
