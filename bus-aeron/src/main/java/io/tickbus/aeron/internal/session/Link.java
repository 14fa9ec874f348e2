package io.tickbus.aeron.internal.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.tickbus.Topic;
import io.tickbus.aeron.internal.transport.Outgoing;
import io.tickbus.record.internal.rows.ByteWriter;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.TopicSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that is written to one peer, and how well it keeps up. */
final class Link {
    private static final long SLOWEST_BEAT = MILLISECONDS.toNanos(250);
    private static final long FASTEST_BEAT = MILLISECONDS.toNanos(20);
    /** A peer with less than this waiting is never too far behind, however long it takes nothing. */
    private static final int ALLOWANCE = 1 << 20;

    private final Home home;
    private final Outgoing outgoing;
    private final Hello.WayBack wayBack;
    private final ByteWriter frame = new ByteWriter(64);
    private List<Topic<?>> topics = List.of();
    private @Nullable RowsOut rows;
    private long beatNanos = SLOWEST_BEAT;
    private long beatAt;
    private long movedAt;

    Link(Home home, Outgoing outgoing, Hello.WayBack wayBack, long now) {
        this.home = home;
        this.outgoing = outgoing;
        this.wayBack = wayBack;
        beatAt = now;
        movedAt = now;
    }

    void sendHello() {
        home.hello(wayBack).write(Frame.start(Frame.HELLO, frame));
        send();
    }

    /** Beats often enough for the peer's own timeout, whatever that is here. */
    void keepPaceWith(Hello peer) {
        beatNanos = Math.max(FASTEST_BEAT, Math.min(SLOWEST_BEAT, MILLISECONDS.toNanos(peer.timeoutMillis()) / 5));
    }

    /** Describes the topics that will travel, for the peer to check against its own. */
    void offerTopicsTo(Hello peer) {
        topics = home.settings.send().stream()
                .filter(topic -> peer.receives().contains(topic.id()))
                .toList();
        for (Topic<?> topic : topics) {
            TopicSchema.of(topic).write(Frame.start(Frame.TOPIC, frame));
            send();
        }
        Frame.start(Frame.OFFERED, frame);
        send();
    }

    /** Starts the messages at once, so that they flow both ways by the time either side knows that it has joined. */
    void accept(Hello peer) {
        Frame.start(Frame.ACCEPT, frame);
        send();
        rows = new RowsOut(home, peer.name(), outgoing);
        home.outbox.add(rows, topics);
    }

    /** Ends the messages, and sends a {@code BYE} or a {@code REFUSE} after them. */
    void sendLast(int type, String reason) {
        endRows();
        Frame.start(type, frame).putString(Printable.of(reason));
        send();
    }

    /** Gives up on the messages that Aeron has not taken. */
    void dropQueue() {
        endRows();
        outgoing.dropQueue();
    }

    private void endRows() {
        if (rows != null) {
            home.outbox.remove(rows);
            rows.flush();
            rows = null;
        }
    }

    private void send() {
        outgoing.send(frame.array(), frame.size());
    }

    /** Sends what it can, and returns more than 0 if the queue moved. */
    int work(long now) {
        int bytes = outgoing.work();
        if (outgoing.queued() == 0 && rows != null) {
            rows.flush(); // behind a queue, a frame may as well fill up
        }
        if (bytes > 0 || outgoing.queued() == 0) {
            movedAt = now;
        }
        if (now - beatAt >= beatNanos && outgoing.hasBegun()) {
            beatAt = now;
            wayBack.write(Frame.start(Frame.BEAT, frame));
            outgoing.sendNow(frame.array(), frame.size());
        }
        return bytes;
    }

    boolean isTooFarBehind(long now) {
        return outgoing.hasOverflowed() || (outgoing.queued() > ALLOWANCE && stalledFor(now) > home.peerTimeoutNanos());
    }

    long stalledFor(long now) {
        return now - movedAt;
    }

    boolean carriesMessages() {
        return rows != null && !topics.isEmpty();
    }

    /** Returns why a message could not be sent, if one could not. */
    @Nullable
    Throwable failure() {
        return rows == null ? null : rows.failure();
    }

    Outgoing outgoing() {
        return outgoing;
    }

    void close(boolean atOnce) {
        endRows();
        outgoing.close(atOnce);
    }
}
