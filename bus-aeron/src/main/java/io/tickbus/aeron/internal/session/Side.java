package io.tickbus.aeron.internal.session;

import io.tickbus.aeron.internal.transport.Transport;
import java.util.ArrayList;
import java.util.List;

/** A listener or a connector, for the life of one transport: it finds the peers, and decides who may join. */
abstract sealed class Side permits Listener, Connector {
    final Home home;
    final Transport transport;
    final List<Peer> peers = new ArrayList<>();

    Side(Home home, Transport transport) {
        this.home = home;
        this.transport = transport;
    }

    /** Adds the peers that have come, removes those that have gone, and admits those that wait. */
    abstract void meet(long now);

    /** Tells whether the transport is of no more use, so that another must be opened. */
    boolean isLost(long now) {
        return transport.hasFailed();
    }
}
