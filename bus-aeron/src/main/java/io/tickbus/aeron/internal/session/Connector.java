package io.tickbus.aeron.internal.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.aeron.Aeron;
import io.aeron.Subscription;
import io.tickbus.aeron.internal.session.Peer.State;
import io.tickbus.aeron.internal.transport.Address;
import io.tickbus.aeron.internal.transport.Incoming;
import io.tickbus.aeron.internal.transport.Outgoing;
import io.tickbus.aeron.internal.transport.Transport;
import io.tickbus.internal.util.Text;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection to the listener. Each try has new streams in both directions, so nothing of an earlier one can
 * be taken for part of it.
 */
final class Connector extends Side {
    private static final long PAUSE = MILLISECONDS.toNanos(250);
    private static final long PAUSE_AFTER_REFUSAL = SECONDS.toNanos(2);
    /** A listener that has room to answer does so sooner. */
    private static final long UNANSWERED = SECONDS.toNanos(2);

    private static final long SUSPICIOUS_SILENCE = MILLISECONDS.toNanos(600);

    private long registration = Aeron.NULL_VALUE;
    private @Nullable Subscription subscription;
    private long dialAt;
    private long lookedAt;
    private boolean wasRefused;

    Connector(Home home, Transport transport, long now) {
        super(home, transport);
        dialAt = now;
        lookedAt = now;
    }

    /** Partly by chance, since connectors that ask at the same moment take each other's room. */
    static long pauseAfterRefusal() {
        return PAUSE_AFTER_REFUSAL + ThreadLocalRandom.current().nextLong(PAUSE_AFTER_REFUSAL / 2);
    }

    @Override
    void meet(long now) {
        if (registration == Aeron.NULL_VALUE) {
            // A connector that was dropped for its full bus would only be dropped again.
            if (now - dialAt >= 0 && !home.roster.hasParted() && home.room() > 0) {
                int stream = ThreadLocalRandom.current().nextInt(Integer.MIN_VALUE, 0);
                registration = transport.client().asyncAddSubscription(address.connectorChannel(), stream);
            }
        } else if (subscription == null) {
            subscription = transport.client().getSubscription(registration);
        } else if (peers.isEmpty()) {
            dial(subscription, now);
        } else {
            follow(peers.get(0), subscription, now);
        }
    }

    private void dial(Subscription replies, long now) {
        String endpoint = address instanceof Address.Udp ? replies.resolvedEndpoint() : ":0";
        if (endpoint != null) {
            int port = Integer.parseInt(endpoint.substring(endpoint.lastIndexOf(':') + 1));
            Outgoing outgoing = new Outgoing(transport, address.listenerChannel(), address.listenerStream());
            Hello.WayBack wayBack = new Hello.WayBack(port, replies.streamId());
            Link link = new Link(home, outgoing, wayBack, now);
            link.send(home.greeting(wayBack));
            peers.add(new Peer(this, link, now));
            dialAt = now;
        }
    }

    @Override
    Link linkTo(Peer listener, Hello.WayBack wayBack, boolean toRefuse, long now) {
        return listener.link();
    }

    private void follow(Peer listener, Subscription replies, long now) {
        if (listener.state() == State.GONE) {
            transport.client().asyncRemoveSubscription(registration);
            registration = Aeron.NULL_VALUE;
            subscription = null;
            peers.clear();
            wasRefused = listener.wasRefused();
            dialAt = now + (wasRefused ? pauseAfterRefusal() : PAUSE);
        } else if (!listener.inlet.isOpen() && replies.imageCount() == 0 && now - dialAt > UNANSWERED) {
            dialAt = now;
            if (!transport.space().holdsStreams(address.streamsHereForAnAnswer())) {
                listener.lackRoom();
            }
        } else if (!listener.link().outgoing().hasBegun()) {
            listener.restartClock(now); // nobody listens yet, and Aeron keeps asking
        } else if (!listener.inlet.isOpen() && replies.imageCount() > 0) {
            listener.inlet.readFrom(new Incoming(replies.imageAtIndex(0)));
        } else if (listener.state() == State.INTRODUCED) {
            listener.admit();
        } else if (listener.holdsName() && replies.imageCount() > 1) {
            // Only a listener that has lost the start of our stream answers it a second time.
            listener.end(Text.quote(listener.hello().name()) + " has restarted", true);
        }
    }

    /** In shared memory, the listener's driver ends with it. */
    @Override
    boolean isLost(long now) {
        if (super.isLost(now)) {
            return true;
        }
        if (wasRefused && now - dialAt >= 0) {
            wasRefused = false;
            return transport.isInTheWay(); // or the drivers of many connectors could keep them all out
        }
        boolean heard =
                !peers.isEmpty() && peers.get(0).holdsName() && peers.get(0).silentFor() < SUSPICIOUS_SILENCE;
        if (heard || now - lookedAt < PAUSE) {
            return false;
        }
        lookedAt = now;
        return transport.hasLostListener();
    }
}
