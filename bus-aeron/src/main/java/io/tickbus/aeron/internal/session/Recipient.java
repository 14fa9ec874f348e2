package io.tickbus.aeron.internal.session;

import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.aeron.PeerEvent;
import io.tickbus.aeron.internal.transport.Outgoing;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.RowWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One peer as the {@link Outbox} sees it: its retained values at joining, and then its messages. */
final class Recipient {
    private final Home home;
    private final Seat seat;
    private final String name;
    private final Outgoing outgoing;
    private final OwnValues own;
    private final CatchUp catchUp;
    private RowsOut rows;
    private boolean stopped;
    private @Nullable Throwable failure;

    Recipient(Home home, Seat seat, OwnValues own, Outgoing outgoing) {
        this.home = home;
        this.seat = seat;
        this.own = own;
        this.outgoing = outgoing;
        name = seat.name;
        rows = new RowsOut(home, seat.peer.version(), outgoing::sendAhead);
        catchUp = new CatchUp(home, rows, outgoing);
    }

    /** Sends the first of the retained values, and has the messages wait for any that are left. */
    void start(List<Topic<?>> topics) {
        home.outbox.add(this, topics);
        catchUp.work();
        if (!catchUp.isDone()) {
            rows = catchUp.holdMessages();
        }
    }

    String name() {
        return name;
    }

    /**
     * Tells whether a message has just come from this peer, and so must not go back. A retained value that only bears
     * its name, because a snapshot brought it back, must: the load has told the peer to forget it. What a peer posts
     * has an interned origin, and what is read from a file does not.
     */
    @SuppressWarnings({"ReferenceEquality", "StringEquality"})
    boolean isSourceOf(Message<?> message, int mark) {
        String origin = message.origin();
        if (origin == null) {
            return false;
        }
        if (mark != RowWriter.RETAINED) {
            return name.equals(origin);
        }
        if (origin == name) {
            own.sawFromListener(message);
        }
        return origin == name;
    }

    /** Tells whether a value came from this peer on an earlier connection. A listener may have another name by now. */
    boolean hasPosted(Message<?> value) {
        return name.equals(value.origin()) || home.listeners.contains(value.origin());
    }

    /** A listener keeps a connector's values for it. It is not the other way round, and version 1 cannot mark them. */
    boolean getsItsOwnBack() {
        return home.listens() && seat.peer.version() > Hello.FORM;
    }

    void queue(CatchUp.Value value) {
        own.sent(value.message());
        catchUp.add(value);
    }

    /** Returns false if the message could not be written. It then takes no more, so that the peer gets no gap. */
    boolean send(Message<?> message, int mark) {
        try {
            rows.write(message, mark);
        } catch (CodecException | RuntimeException | Error unwritable) {
            failure = unwritable;
            stopped = true;
            return false;
        }
        if (mark != RowWriter.PLAIN) {
            own.sent(message);
        }
        return true;
    }

    /** Goes on with the retained values, and sends a frame that is not yet full. Returns more than 0 for progress. */
    int work() {
        if (outgoing.queued() == 0) {
            rows.flush(); // behind a queue, a frame may as well fill up
        }
        return catchUp.work();
    }

    @SuppressWarnings("ReferenceEquality") // an equal event may be about an earlier peer of this name
    void stopIfKickedBy(PeerEvent event) {
        stopped |= seat.kick() == event;
    }

    /** Takes no more messages, and queues those that it has. */
    void finish() {
        stopped = true;
        home.outbox.remove(this);
        rows.flush();
    }

    boolean isStopped() {
        return stopped || seat.isCutOff();
    }

    /** Returns why a message could not be written, if one could not. */
    @Nullable
    Throwable failure() {
        return failure;
    }
}
