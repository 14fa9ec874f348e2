package io.tickbus.internal.source;

import io.tickbus.internal.ring.Reader;
import io.tickbus.internal.ring.RingChain;
import io.tickbus.internal.state.Bookmark;
import io.tickbus.internal.util.Backoff;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/**
 * An inbox's place in a chain of messages. This one reads the bus's own chain.
 *
 * <p>A subclass may read another chain, whose sequences differ from the bus's. So a sequence here is one of the chain
 * that is read, unless it is said to be on the bus.
 */
public class Source {
    /** Stands for {@link #finished} while a drain takes messages. All before the last one taken are then finished. */
    private static final long TAKING = Long.MIN_VALUE;

    public final Reader reader;
    public final Requests requests = new Requests();
    protected final RingChain bus;
    protected final RingChain chain;

    private final Brake brake;
    private final AtomicInteger followers = new AtomicInteger();
    /** The last sequence whose handlers have returned. */
    private volatile long finished;

    private long origin;
    /** What the brake last told the draining thread. It stays true, and asking costs a cache line. */
    private long knownCleared = Long.MIN_VALUE;

    public Source(String name, RingChain bus, Brake brake) {
        this(name, bus, bus, brake);
    }

    protected Source(String name, RingChain bus, RingChain chain, Brake brake) {
        reader = new Reader(name);
        this.bus = bus;
        this.chain = chain;
        this.brake = brake;
    }

    /** Starts it with the messages posted from now on. */
    public void attach() {
        chain.attach(reader);
        origin = position();
        finished = origin;
        brake.attach();
    }

    /** Drops the backlog, and holds up nobody any more. It may be repeated. */
    public void detach() {
        chain.detach(reader);
        brake.detach();
        bus.sleepers().wake();
    }

    public boolean takes(int topicIndex) {
        return true;
    }

    /** Returns the indexes of the topics that it takes, as a {@link Bookmark} wants them. */
    public int[] topics() {
        return new int[] {Bookmark.ANY_TOPIC};
    }

    /** Returns the last sequence that is known to be for this inbox. It never waits. */
    public long claimed() {
        return chain.claimed();
    }

    /** Waits until {@link #claimed} covers every post that has returned, and tells whether it did in time. */
    public boolean awaitClaimed(long timeoutNanos) {
        return true;
    }

    /** Tells whether {@link #claimed} covers a sequence on the bus. */
    public boolean covers(long onBus) {
        return true;
    }

    /** Tells whether it closed before it could be given all up to a sequence on the bus. */
    public boolean closedBefore(long onBus) {
        return false;
    }

    /** Waits for a thread that is in the middle of bringing this source up to date, if there is one. */
    public void refresh(long timeoutNanos) {}

    /** Returns the sequence on the bus of the last message taken, or where it started. */
    public long positionOnBus() {
        return position();
    }

    /** Returns a sequence on the bus that divides this inbox's messages just as {@code onBus} does, the earliest known. */
    public long lastOnBusUpTo(long onBus) {
        return onBus;
    }

    /** Returns the last sequence that lies at or before one on the bus. Only the draining thread may ask. */
    protected long lastUpTo(long onBus) {
        return onBus;
    }

    /** Returns the last sequence on the bus that lies before the message after {@code sequence}. */
    protected long onBusThrough(long sequence) {
        return sequence;
    }

    /** Tells whether a message that has been claimed on the bus may yet turn out to be for this inbox. */
    public boolean isUnsure() {
        return false;
    }

    /** Frees what it has passed. */
    public void sweep() {
        chain.sweep();
    }

    /** Returns the lock on which posters queue for room in this source's chain. */
    public final ReentrantLock waitingLine() {
        return chain.waitingLine();
    }

    public final RingChain bus() {
        return bus;
    }

    public final Brake brake() {
        return brake;
    }

    public final long position() {
        return reader.positionAcquire();
    }

    public final long taken() {
        return position() - origin;
    }

    public final long backlog() {
        refresh(Backoff.FOREVER);
        return knownBacklog();
    }

    /** As {@link #backlog}, but it never waits, and so may miss what {@link #covers} does not vouch for. */
    public final long knownBacklog() {
        return reader.isClosed() ? 0 : Math.max(0, claimed() - position());
    }

    /** Tells the draining thread the last sequence, up to {@code wanted}, that the brake lets it take. */
    public final long limit(long wanted) {
        if (wanted > knownCleared) {
            long cleared = brake.clearedOnBus();
            knownCleared = cleared == Long.MAX_VALUE ? cleared : lastUpTo(cleared);
        }
        return Math.min(wanted, knownCleared);
    }

    /** Tells the draining thread whether it could take a message at once. It leaves the posters' cursor alone if it can. */
    public boolean isReady() {
        long next = position() + 1;
        return reader.ringWith(next) != null && limit(next) == next;
    }

    /** As {@link #isReady}, for any thread. */
    public final boolean hasCleared() {
        long position = position();
        return claimed() > position && onBusThrough(position) < brake.clearedOnBus();
    }

    /** As {@link #isReady}, but by what is claimed, as a thread that is about to park must. */
    public final boolean isComing() {
        long next = position() + 1;
        return isUnsure() || (chain.claimed() >= next && (brake.isMoving() || limit(next) == next));
    }

    /** Precedes the taking of messages. The draining thread then owes a {@link #finish}. */
    public final void beginTaking() {
        if (finished != TAKING) {
            finished = TAKING; // pairs with isTaking()
            wakeFollowers();
        }
    }

    /** Says that the handlers of all that has been taken have returned. */
    public final void finish() {
        if (finished == TAKING) {
            finished = position(); // pairs with finishedOnBus()
            wakeFollowers();
        }
    }

    public final boolean isTaking() {
        return finished == TAKING;
    }

    /** Returns the last sequence on the bus that it is done with. What its handlers wrote up to there is visible. */
    public final long finishedOnBus() {
        long done = finished;
        // The position is released after the handlers of the message before it have returned.
        long onBus = onBusThrough(done == TAKING ? position() - 1 : done);
        return reader.isClosed() ? Long.MAX_VALUE : onBus;
    }

    /** Counts those who wait for this one, and so may sleep until it moves. */
    public final void addFollowers(int count) {
        followers.addAndGet(count);
    }

    /** Says that no arrears are due. The caller holds the inbox's lock. */
    public final void serveRequests() {
        requests.serveAll();
        wakeFollowers();
    }

    private void wakeFollowers() {
        if (followers.get() > 0) {
            bus.sleepers().wake();
        }
    }
}
