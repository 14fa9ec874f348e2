package io.tickbus.aeron.internal.session;

import static io.tickbus.aeron.internal.session.Home.CORE;

import io.tickbus.Batch;
import io.tickbus.BusClosedException;
import io.tickbus.Draft;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.aeron.internal.transport.Incoming;
import io.tickbus.internal.util.Text;
import io.tickbus.record.internal.rows.Binding;
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Row;
import io.tickbus.record.internal.rows.RowReader;
import io.tickbus.record.internal.rows.RowWriter;
import io.tickbus.record.internal.rows.Tag;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Posts one peer's messages to the bus, as fast as the bus has room. When it has none this stops in the middle of a
 * frame, no further frame is read, and Aeron's flow control holds the peer back.
 */
final class RowsIn {
    private static final int LARGEST_BATCH = 256;
    /** Half of what a bus can retain. The rest is the game's. */
    private static final int MAX_RETAINED = 1 << 19;
    /** The most by which a frame's head, a topic's number and a target's delta can differ from one peer to the next. */
    private static final int ROW_SLACK = 16;

    private final Home home;
    private final String peer;
    private final int batchSize;
    private final Batch batch;
    private final RowReader reader = new RowReader(Incoming.MAX_FRAME);
    private final ByteReader frame = new ByteReader();
    private final Queue<Message<?>> toForget = new ArrayDeque<>();
    private @Nullable Binding lastAdmitted;
    private int batched;

    RowsIn(Home home, String peer) {
        this.home = home;
        this.peer = peer;
        batchSize = Math.min(LARGEST_BATCH, home.backlogLimit);
        batch = home.bus.newBatch(batchSize);
    }

    /** Starts by forgetting the peer's earlier values, since it may have forgotten some while the two were apart. */
    void forgetEarlierValues() {
        for (Topic<?> topic : home.settings.receive()) {
            List<? extends Message<?>> values = home.bus.retained(topic);
            boolean allTheirs = values.stream().allMatch(value -> peer.equals(value.origin()));
            for (Message<?> value : values) {
                // A forget with no target would take the values of others too.
                if (allTheirs || (value.hasTarget() && peer.equals(value.origin()))) {
                    toForget.add(value);
                }
            }
        }
    }

    /** Takes the rest of a frame, whose bytes must stay as they are until {@link #post} has returned true. */
    void begin(ByteReader rows) throws CodecException {
        int length = rows.remaining();
        frame.wrap(rows.array(), rows.take(length), length);
        home.counters.bytesReceived.addAndGet(1 + length);
    }

    /** Posts what the bus has room for, and tells whether that was all. */
    boolean post() throws CodecException {
        try {
            return postAll();
        } catch (BusClosedException closed) {
            return false; // no fault of the peer, which is still owed what was posted here
        }
    }

    private boolean postAll() throws CodecException {
        while (batched > 0 || frame.remaining() > 0 || !toForget.isEmpty()) {
            long room = Math.min(batchSize, home.room());
            if (batched == 0) {
                fill(room);
            }
            if (room <= 0 || !flush()) {
                return false;
            }
        }
        return true;
    }

    private void fill(long room) throws CodecException {
        for (Message<?> value; batched < room && (value = toForget.poll()) != null; ) {
            Draft<?> forget = CORE.asForget(batch.begin(value.topic()));
            add(value.hasTarget() ? forget.to(value.target()) : forget);
        }
        while (batched < room) {
            int tag = reader.next(frame);
            if (tag == Tag.END) {
                return;
            }
            if (tag != Tag.ROW) {
                throw new CodecException("tag " + tag + " has no meaning among rows");
            }
            Row row = reader.row();
            Binding binding = admit(row);
            Draft<?> draft = binding.draft(row, batch, home.objects);
            if (draft != null) {
                add(row.isForget() ? CORE.asForget(draft) : checked(draft, binding.topic(), row.isRetained()));
            }
        }
    }

    /** Refuses a message that would harm the game or the other peers, so that it costs its sender alone. */
    private Draft<?> checked(Draft<?> read, Topic<?> topic, boolean retained) throws CodecException {
        Draft<?> draft = home.relaysObjectsOf(topic) ? batch.beginCopy(relayable(CORE.toMessage(read))) : read;
        if (retained && !CORE.mayRetain(home.bus, draft, MAX_RETAINED)) {
            throw new CodecException("topic " + Text.quote(topic.name()) + " retains one more value on a bus that has "
                    + MAX_RETAINED + ", the limit for peers; forget those of entities that are gone");
        }
        return retained ? draft.retain() : draft;
    }

    private Message<?> relayable(Message<?> message) throws CodecException {
        ByteWriter trial = new ByteWriter(LARGEST_BATCH);
        new RowWriter(home.objects).write(message, RowWriter.PLAIN, null, trial);
        if (trial.size() + ROW_SLACK > Incoming.MAX_FRAME) {
            throw new CodecException(
                    "a message of topic " + Text.quote(message.topic().name()) + " takes " + trial.size()
                            + " bytes to pass on, too near the limit of " + Incoming.MAX_FRAME + "; send it in parts");
        }
        return message;
    }

    @SuppressWarnings("ReferenceEquality")
    private Binding admit(Row row) throws CodecException {
        Binding binding = row.definition().bind();
        if (binding == null || (binding != lastAdmitted && !home.receives(binding.topic()))) {
            throw new CodecException(row.schema().describe(null) + " is not among those received");
        }
        if (binding != lastAdmitted) {
            lastAdmitted = binding;
        }
        return binding;
    }

    private void add(Draft<?> draft) {
        CORE.from(draft, peer).post();
        batched++;
    }

    private boolean flush() {
        if (!batch.tryFlush()) {
            return false;
        }
        home.counters.received.addAndGet(batched);
        batched = 0;
        return true;
    }
}
