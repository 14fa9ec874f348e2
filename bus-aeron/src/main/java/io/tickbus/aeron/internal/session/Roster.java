package io.tickbus.aeron.internal.session;

import io.tickbus.Bus;
import io.tickbus.BusClosedException;
import io.tickbus.BusFullException;
import io.tickbus.Topic;
import io.tickbus.aeron.PeerEvent;
import io.tickbus.aeron.PeerEvent.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/** Tells the bus, and any thread that asks, who has joined. Only the bridge's thread changes it. */
public final class Roster {
    private static final int REMEMBERED_REFUSALS = 1024;

    private final Bus bus;
    private final Topic<PeerEvent> topic;
    private final Queue<PeerEvent> unposted = new ArrayDeque<>();
    /** The last reason by instance, since a refused connector tries again. */
    private final Map<Long, String> refusals = new LinkedHashMap<>();

    private final List<String> names = new ArrayList<>();
    private boolean closed;

    Roster(Bus bus, Topic<PeerEvent> topic) {
        this.bus = bus;
        this.topic = topic;
    }

    /** This and {@link #left} post under the monitor, so that the names and the bus agree whichever is read first. */
    synchronized void joined(Hello peer) {
        refusals.remove(peer.instance());
        names.add(peer.name());
        post(new PeerEvent(peer.name(), Kind.JOINED, ""));
        notifyAll();
    }

    synchronized void left(Hello peer, String reason) {
        names.remove(peer.name());
        post(new PeerEvent(peer.name(), Kind.LEFT, reason));
    }

    void refused(Hello peer, String reason) {
        if (!reason.equals(refusals.put(peer.instance(), reason))) {
            post(new PeerEvent(peer.name(), Kind.REFUSED, reason));
        }
        if (refusals.size() > REMEMBERED_REFUSALS) {
            refusals.remove(refusals.keySet().iterator().next());
        }
    }

    private void post(PeerEvent event) {
        unposted.add(event);
        catchUp();
    }

    /** Posts the events that found the bus at its largest. Until that is done, no peer's message may follow. */
    void catchUp() {
        try {
            for (PeerEvent event; (event = unposted.peek()) != null; unposted.remove()) {
                bus.post(topic, event);
            }
        } catch (BusClosedException nobodyToTell) {
            unposted.clear();
        } catch (BusFullException stillFull) {
            // The next turn with room tries again.
        }
    }

    boolean isBehind() {
        return !unposted.isEmpty();
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    public synchronized List<String> names() {
        return List.copyOf(names);
    }

    public synchronized boolean await(int count, long nanos) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        long start = System.nanoTime();
        while (names.size() < count) {
            long left = nanos - (System.nanoTime() - start);
            if (closed || left <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return true;
    }
}
