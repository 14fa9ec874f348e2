package io.tickbus.aeron.internal.session;

import static io.tickbus.aeron.internal.session.Home.CORE;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.util.Copies;
import io.tickbus.record.internal.rows.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The peers that receive one topic, and which of its messages each of them gets.
 *
 * <p>A filter is asked about every message but a forget, which has no contents to judge. A forget would still show that
 * a value was there. So on a filtered topic each peer's {@link Place} knows the values that the peer holds, because it
 * was sent them or posted them, and it is told to forget only those.
 */
final class Audience<T> implements Handler<T> {
    private final Home home;
    private final Topic<T> topic;
    private final @Nullable BiPredicate<String, Message<T>> filter;
    private final boolean carriesObjects;
    /** The retained values that could not be sent, and have been reported. */
    private final Targets unsendable = new Targets();

    private final List<Place> places = new ArrayList<>();
    /** The peers of those places. */
    private Recipient[] peers = {};

    Audience(Home home, Topic<T> topic) {
        this.home = home;
        this.topic = topic;
        filter = home.settings.send().filterOf(topic, home::report);
        carriesObjects = Home.carriesObjects(topic);
    }

    Place add(Recipient peer) {
        Place place = new Place(peer);
        places.add(place);
        peers = Copies.with(peers, peer);
        return place;
    }

    @SuppressWarnings("ReferenceEquality")
    void remove(Recipient peer) {
        places.removeIf(place -> place.peer == peer);
        peers = Copies.without(peers, peer);
    }

    @Override
    public void onMessage(Message<T> message) {
        boolean retained = CORE.isRetained(message);
        if (filter == null && !carriesObjects && !retained && message.origin() == null) {
            sendToAll(message);
        } else {
            sendWithCare(message, retained);
        }
    }

    /** Most messages leave nothing to decide. */
    private void sendToAll(Message<T> message) {
        Throwable unsent = null;
        for (Recipient peer : peers) {
            if (!peer.isStopped() && !peer.send(message, RowWriter.PLAIN)) {
                unsent = peer.failure();
            }
        }
        if (unsent != null) {
            home.report(unsent);
        }
    }

    private void sendWithCare(Message<T> message, boolean retained) {
        if (retained && !unsendable.isEmpty()) {
            unsendable.remove(message);
        }
        int mark = retained ? RowWriter.RETAINED : RowWriter.PLAIN;
        if (carriesObjects) {
            sendObjects(message, mark);
        } else {
            send(message, mark);
        }
    }

    void onForget(Message<?> forget) {
        unsendable.forget(forget);
        send(forget.as(topic), RowWriter.FORGET);
    }

    private void sendObjects(Message<T> message, int mark) {
        home.outbox.noteObjects();
        home.rememberObjects(places.size() > 1);
        try {
            send(message, mark);
        } finally {
            home.rememberObjects(false);
        }
    }

    private void send(Message<T> message, int mark) {
        Throwable unsent = null;
        for (int index = 0; index < places.size(); index++) {
            Place place = places.get(index);
            if (place.gets(message, mark) && !place.peer.send(message, mark)) {
                unsent = place.peer.failure();
            }
        }
        if (unsent != null && (mark != RowWriter.RETAINED || unsendable.add(message))) {
            home.report(unsent);
        }
    }

    /** One peer in the audience. */
    final class Place {
        private final Recipient peer;
        /** Stays empty unless the topic has a filter. */
        private final Targets held = new Targets();

        private Place(Recipient peer) {
            this.peer = peer;
        }

        private boolean gets(Message<T> message, int mark) {
            if (peer.isStopped()) {
                return false;
            }
            boolean isItsOwn = peer.isSourceOf(message, mark);
            if (filter == null) {
                return !isItsOwn;
            }
            if (mark == RowWriter.FORGET) {
                return held.forget(message) && !isItsOwn;
            }
            boolean passes = !isItsOwn && filter.test(peer.name(), message);
            if (mark == RowWriter.RETAINED && (passes || isItsOwn)) {
                held.add(message);
            }
            return passes;
        }

        /** Queues a value that was retained before the peer came, if the peer is to get it. */
        void offerAtJoining(Message<?> value) {
            boolean isItsOwn = peer.hasPosted(value);
            boolean passes = (!isItsOwn || peer.getsItsOwnBack())
                    && (filter == null || filter.test(peer.name(), value.as(topic)));
            if (filter != null && (passes || isItsOwn)) {
                held.add(value);
            }
            if (passes) {
                peer.queue(new CatchUp.Value(value, isItsOwn, unsendable));
            }
        }
    }
}
