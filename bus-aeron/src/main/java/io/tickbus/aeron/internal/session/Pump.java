package io.tickbus.aeron.internal.session;

import static io.tickbus.aeron.internal.session.Home.CORE;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.tickbus.Topic;
import io.tickbus.aeron.PeerEvent;
import io.tickbus.aeron.internal.session.Peer.State;
import io.tickbus.aeron.internal.transport.NoRoomException;
import io.tickbus.aeron.internal.transport.Outgoing;
import io.tickbus.aeron.internal.transport.Transport;
import io.tickbus.internal.util.Nap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * A bridge's thread. In each turn it drains the bridge's inbox into the peers' frames, lets each peer read and
 * write, and runs Aeron. Nothing in a turn waits for a peer. When Aeron gives up, the peers have left and it starts
 * Aeron anew.
 */
public final class Pump {
    private static final int PACKETS_A_TURN = 8;
    /** Set in a turn's work if Aeron had some, or it slept. That calls for another turn, but may be only beats. */
    private static final int STIRRED = Integer.MIN_VALUE;

    private static final long REOPEN_PAUSE = MILLISECONDS.toNanos(100);
    private static final long SHORTEST_NAP = MICROSECONDS.toNanos(20);
    private static final long LONGEST_NAP = MILLISECONDS.toNanos(1);
    /** Longer than any frame, so that a running game never pays for a wake-up. */
    private static final long QUIET = MILLISECONDS.toNanos(250);
    /** Half the period of the driver's heartbeats and status messages. */
    private static final long LONGEST_SLEEP = MILLISECONDS.toNanos(50);
    /** A peer that has taken nothing for this long is not busy but stuck. */
    private static final long STUCK = MILLISECONDS.toNanos(500);
    /** For letting go of Aeron and the files, after the bus's own timeout. */
    private static final long TIDYING = SECONDS.toNanos(10);

    private final Home home;
    private final Thread thread;
    /** The backlog that the inbox may be left with, or -1 if a post that found it so might fail. */
    private final int mayHold;

    /** Null where peers write to shared memory, which wakes nobody. */
    private volatile @Nullable Sleep sleep;

    private @Nullable Side side;
    private long openAt;
    /** The peer after the last one that posted. It goes first, so that a flood does not get all the bus's room. */
    private int firstPeer;

    private boolean failureReported;
    private volatile boolean closing;

    /** {@code bridge} is what failures are reported as coming from. */
    public Pump(Settings settings, Topic<PeerEvent> events, Object bridge) {
        home = new Home(settings, events, bridge);
        int capacity = CORE.capacity(home.bus);
        mayHold = CORE.maxCapacity(home.bus) >= 8L * capacity ? capacity : -1;
        thread = new Thread(this::run, "tickbus-" + home.inbox.name());
        thread.setDaemon(true);
    }

    /** Opens the address on the caller's thread, so that the caller learns what is wrong with it. */
    public void start() {
        boolean interrupted = Thread.interrupted(); // it would close the lock file
        try {
            open(System.nanoTime());
            if (home.settings.site().hasOwnSockets()) {
                sleep = new Sleep(home.inbox, thread.getName() + "-waker");
            }
            thread.start();
        } catch (RuntimeException | Error failure) {
            tidy();
            throw failure;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void open(long now) {
        openAt = now + REOPEN_PAUSE;
        Transport transport = openTransport(now);
        try {
            if (transport != null) {
                side = home.listens() ? new Listener(home, transport) : new Connector(home, transport, now);
            }
        } finally {
            if (transport != null && side == null) {
                transport.close();
            }
        }
    }

    private @Nullable Transport openTransport(long now) {
        try {
            return Transport.open(home.settings.site());
        } catch (NoRoomException full) {
            if (home.listens()) {
                throw full;
            }
            home.roster.refused(home.settings.site().address(), String.valueOf(full.getMessage()));
            openAt = now + Connector.pauseAfterRefusal();
            return null;
        }
    }

    private void run() {
        try {
            long busyAt = System.nanoTime();
            while (!closing && !CORE.isClosed(home.bus)) {
                long now = System.nanoTime();
                busyAt = idle(turnOrRecover(now, now - busyAt >= QUIET), now, busyAt);
            }
            sayGoodbye();
        } catch (Throwable failure) {
            home.report(failure);
        } finally {
            tidy();
        }
    }

    private int turnOrRecover(long now, boolean quiet) {
        try {
            int work = turn(now);
            return work == 0 && quiet && sleep != null ? lookAgainAndSleep(sleep, now) : work;
        } catch (Throwable failure) {
            boolean expected = side != null && side.transport.hasFailed();
            abandon("the bridge failed: " + failure);
            if (!expected && !failureReported) {
                failureReported = true; // once, since the tries that follow may well fail alike
                home.report(failure);
            }
            return 0;
        }
    }

    private int turn(long now) {
        Side side = this.side;
        int work = side != null && holdsBack(side.peers, now) ? 0 : home.outbox.drainSome(now);
        if (home.roster.isBehind()) {
            home.room();
        }
        if (side == null) {
            if (now - openAt >= 0 && (home.listens() || !home.roster.hasParted())) {
                open(now);
            }
        } else if (side.isLost(now)) {
            abandon("the media driver is gone: its process ended, or it or this one stood still for too long");
        } else {
            side.watchFolder(now);
            side.meet(now);
            work += exchange(side, now);
        }
        return work;
    }

    private int exchange(Side side, long now) {
        int work = 0;
        long queued = 0;
        for (int first = firstPeer, served = 0; served < side.peers.size(); served++) {
            int index = (first + served) % side.peers.size();
            Peer peer = side.peers.get(index);
            long received = home.counters.received.get();
            work += peer.work(now);
            if (home.counters.received.get() != received) {
                firstPeer = index + 1;
            }
            queued += peer.hasLink() ? peer.link().outgoing().queued() : 0;
            failureReported &= peer.state() != State.JOINED;
        }
        home.counters.bytesQueued.lazySet(queued);
        for (int packets = 0; packets < PACKETS_A_TURN && side.transport.work() > 0; packets++) {
            work |= STIRRED;
        }
        return work;
    }

    /**
     * Tells whether to leave the inbox alone, which slows a sender that asks first, with {@code tryPost}, to the pace of
     * its fastest peer. That holds up no peer, since each has plenty queued, and no {@code post}, which grows the ring
     * and so ends this.
     */
    private boolean holdsBack(List<Peer> peers, long now) {
        boolean moving = false;
        for (int index = 0; index < peers.size(); index++) {
            Peer peer = peers.get(index);
            if (peer.inlet.isBlocked()) {
                return false; // it may be waiting for this very inbox
            }
            if (peer.hasLink() && peer.link().carriesMessages()) {
                if (peer.link().outgoing().queued() < Outgoing.MAX_QUEUED / 4) {
                    return false;
                }
                moving |= peer.link().stalledFor(now) < STUCK;
            }
        }
        return moving && home.inbox.backlog() <= mayHold;
    }

    /**
     * Sleeps if only a packet or a post can bring work, and returns what a turn does. One empty turn is no proof of that,
     * since some steps count as no work, such as skipping the padding at the end of an Aeron term.
     */
    private int lookAgainAndSleep(Sleep sleep, long now) {
        int work = turn(now);
        if (work != 0 || side == null || side.transport.hasFailed()) {
            return work;
        }
        if (home.roster.isBehind() || side.hasFramesWaiting()) {
            return 0; // nothing would wake it when the bus has room again
        }
        if (side.transport.hasMissedPackets()) {
            return 1; // only a timer asks for them again, so this ends the quiet
        }
        long nanos = Math.min(LONGEST_SLEEP, side.fastestBeat() / 2);
        return sleep.take(side.transport.sockets(), NANOSECONDS.toMillis(nanos)) ? STIRRED : 0;
    }

    /** Naps for an eighth of the time since the last message, and returns when that was. */
    private static long idle(int work, long now, long busyAt) {
        Thread.interrupted(); // a bridge ends only by closing, and Aeron would stop at an interrupt
        if (work != 0) {
            return work == STIRRED ? busyAt : now;
        }
        long nap = Math.min(LONGEST_NAP, (now - busyAt) / 8);
        if (nap < SHORTEST_NAP) {
            Thread.yield();
        } else {
            Nap.sleep(nap);
        }
        return busyAt;
    }

    private void sayGoodbye() {
        Side side = this.side;
        if (side == null) {
            return;
        }
        long start = System.nanoTime();
        long timeout = CORE.closeTimeoutNanos(home.bus);
        home.outbox.drainAll();
        exchange(side, start); // drops the peers that this was too much for, or could not be written to
        side.peers.forEach(peer -> peer.close(start, timeout));
        home.inbox.close();
        long busyAt = start;
        for (long now = start; now - start < timeout && !side.isLost(now); now = System.nanoTime()) {
            if (side.allHaveGone()) {
                return;
            }
            busyAt = idle(exchange(side, now), now, busyAt);
        }
    }

    private void abandon(String reason) {
        Side lost = side;
        side = null;
        home.counters.bytesQueued.set(0);
        if (lost != null) {
            try {
                lost.peers.forEach(peer -> peer.end(reason, true));
            } finally {
                lost.transport.close();
            }
        }
    }

    private void tidy() {
        try {
            home.inbox.close();
            abandon("this bridge closed before the peer had confirmed all its messages");
        } finally {
            home.roster.close();
            CloseHelper.close(sleep);
        }
    }

    /** Waits through interrupts, since the wait is bounded and the files must go. */
    public void close() {
        closing = true;
        if (Thread.currentThread().equals(thread)) {
            return;
        }
        LockSupport.unpark(thread);
        if (sleep != null) {
            sleep.wake();
        }
        long patience = Math.min(CORE.closeTimeoutNanos(home.bus), Long.MAX_VALUE - TIDYING) + TIDYING;
        boolean interrupted = false;
        for (long start = System.nanoTime(), waited = 0;
                thread.isAlive() && waited < patience;
                waited = System.nanoTime() - start) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, patience - waited);
            } catch (InterruptedException later) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (thread.isAlive()) {
            throw new IllegalStateException(
                    "thread " + thread.getName() + " is still busy after the bus's closeTimeout;"
                            + " see that filters, admit, codecs and onError do not block");
        }
    }

    public Roster roster() {
        return home.roster;
    }

    public Counters counters() {
        return home.counters;
    }
}
