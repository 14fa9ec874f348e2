package io.tickbus.aeron.internal.session;

import io.tickbus.Bus;
import io.tickbus.BusClosedException;
import io.tickbus.BusFullException;
import io.tickbus.Topic;
import io.tickbus.aeron.PeerEvent;
import io.tickbus.aeron.PeerEvent.Kind;
import io.tickbus.aeron.internal.transport.Address;
import io.tickbus.record.internal.rows.Printable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells the bus, and any thread that asks, who has joined. Events are posted under the monitor, so that the names and
 * the bus agree whichever is read first.
 */
public final class Roster {
    private final Bus bus;
    private final Topic<PeerEvent> topic;
    private final Queue<PeerEvent> unposted = new ArrayDeque<>();
    /** The last reason by instance, or by address, since a refused connector tries again. */
    private final Recent<Object, String> refusals = new Recent<>();
    /** The reasons by instance, for a connector that has not heard of its kick, or is too old to know of kicks. */
    private final Recent<Long, String> kicks = new Recent<>();

    private final List<Seat> seats = new ArrayList<>();
    private volatile boolean behind;
    private volatile boolean parted;
    private boolean closed;

    Roster(Bus bus, Topic<PeerEvent> topic) {
        this.bus = bus;
        this.topic = topic;
    }

    synchronized void joined(Seat seat, Address address) {
        refusals.remove(seat.peer.instance());
        refusals.remove(address);
        seats.add(seat);
        post(new PeerEvent(seat.name, Kind.JOINED, ""));
        notifyAll();
    }

    /** Does nothing unless the peer is joined. */
    synchronized void left(Seat seat, String reason) {
        if (seats.remove(seat)) {
            post(new PeerEvent(seat.name, Kind.LEFT, Printable.of(reason)));
        }
    }

    /** Any thread may call this. The bridge's thread ends the connection when it comes to the {@code LEFT}. */
    public synchronized boolean kick(String name, String reason) {
        for (Seat seat : seats) {
            if (seat.name.equals(name)) {
                PeerEvent left = new PeerEvent(seat.name, Kind.LEFT, Printable.of(reason));
                seats.remove(seat);
                kicks.put(seat.peer.instance(), left.reason());
                part();
                seat.take(left);
                post(left);
                if (behind) {
                    seat.cutOff();
                }
                return true;
            }
        }
        return false;
    }

    /** Returns why this very bridge was kicked, if it was. One that has been started since is another. */
    synchronized @Nullable String kickOf(Hello peer) {
        return kicks.get(peer.instance());
    }

    /** Notes that one side has kicked the other, after which a connector dials no more. */
    void part() {
        parted = true;
    }

    boolean hasParted() {
        return parted;
    }

    void refused(Hello peer, String reason) {
        refused(peer.instance(), peer.name(), reason);
    }

    /** For a connector that cannot even reach its listener, which it then knows only by the address. */
    void refused(Address listener, String reason) {
        refused(listener, listener.toString(), reason);
    }

    /** For a connector that has given no name, which a listener knows only by where its stream comes from. */
    void refusedStranger(String source, String reason) {
        refused(source, source, reason);
    }

    private synchronized void refused(Object who, String name, String reason) {
        if (!reason.equals(refusals.put(who, reason))) {
            post(new PeerEvent(name, Kind.REFUSED, Printable.of(reason)));
        }
    }

    private void post(PeerEvent event) {
        unposted.add(event);
        catchUp();
    }

    /** Posts the events that found the bus at its largest. Until that is done, no peer's message may follow. */
    synchronized void catchUp() {
        try {
            for (PeerEvent event; (event = unposted.peek()) != null; unposted.remove()) {
                bus.post(topic, event);
            }
        } catch (BusClosedException nobodyToTell) {
            unposted.clear();
        } catch (BusFullException stillFull) {
            // The next turn with room tries again.
        }
        behind = !unposted.isEmpty();
    }

    boolean isBehind() {
        return behind;
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    public synchronized List<String> names() {
        return seats.stream().map(seat -> seat.name).toList();
    }

    public synchronized boolean await(int count, long nanos) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        long start = System.nanoTime();
        while (seats.size() < count) {
            long left = nanos - (System.nanoTime() - start);
            if (closed || left <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return true;
    }
}
