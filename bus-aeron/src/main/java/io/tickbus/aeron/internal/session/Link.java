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
    private @Nullable Recipient recipient;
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

    void send(Hello hello) {
        hello.write(Frame.start(Frame.HELLO, frame));
        send();
    }

    /** Beats often enough for the peer's own timeout, whatever that is here. */
    void keepPaceWith(Hello peer) {
        beatNanos = Math.max(FASTEST_BEAT, Math.min(SLOWEST_BEAT, MILLISECONDS.toNanos(peer.timeoutMillis()) / 5));
    }

    long beatNanos() {
        return beatNanos;
    }

    /** Describes the topics that will travel, for the peer to check against its own. */
    void offerTopicsTo(Hello peer) {
        topics = home.settings.send().topics().stream()
                .filter(topic -> peer.receives().contains(topic.id()))
                .toList();
        for (Topic<?> topic : topics) {
            TopicSchema.of(topic, peer.version()).write(Frame.start(Frame.TOPIC, frame));
            send();
        }
        Frame.start(Frame.OFFERED, frame);
        send();
    }

    /** Starts the messages at once, so that they flow both ways by the time either side knows that it has joined. */
    void accept(Seat seat, OwnValues own) {
        Frame.start(Frame.ACCEPT, frame);
        send();
        recipient = new Recipient(home, seat, own, outgoing);
        recipient.start(topics);
    }

    /** Ends the messages, and sends a {@code BYE}, a {@code REFUSE} or a {@code KICK} after them. */
    void sendLast(int type, String reason) {
        if (recipient != null) {
            recipient.finish();
        }
        Frame.start(type, frame).putString(Printable.of(reason));
        send();
    }

    /** Gives up on the messages that Aeron has not taken. */
    void dropQueue() {
        if (recipient != null) {
            recipient.finish();
            recipient = null;
        }
        outgoing.dropQueue();
    }

    private void send() {
        outgoing.send(frame.array(), 0, frame.size());
    }

    /** Sends what it can, and returns more than 0 if the queue moved. */
    int work(long now) {
        int bytes = outgoing.work();
        bytes += recipient == null ? 0 : recipient.work();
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
        return recipient != null && !recipient.isStopped() && !topics.isEmpty();
    }

    /** Tells whether the peer has been sent all that it will be. */
    boolean hasStopped() {
        return recipient == null || recipient.isStopped();
    }

    /** Returns why a message could not be sent, if one could not. */
    @Nullable
    Throwable failure() {
        return recipient == null ? null : recipient.failure();
    }

    Outgoing outgoing() {
        return outgoing;
    }

    void close(boolean atOnce) {
        dropQueue();
        outgoing.close(atOnce);
    }
}
