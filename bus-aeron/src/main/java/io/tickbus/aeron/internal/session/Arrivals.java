package io.tickbus.aeron.internal.session;

import static io.tickbus.aeron.internal.session.Home.CORE;

import io.tickbus.Batch;
import io.tickbus.BusClosedException;
import io.tickbus.Draft;
import io.tickbus.Topic;
import org.jspecify.annotations.Nullable;

/** One peer's messages on their way onto the bus, a batch at a time. */
final class Arrivals {
    private static final int LARGEST_BATCH = 256;

    final Batch batch;

    private final Home home;
    private final Seat seat;
    private final int batchSize;
    private int count;

    Arrivals(Home home, Seat seat) {
        this.home = home;
        this.seat = seat;
        batchSize = Math.min(LARGEST_BATCH, home.backlogLimit);
        batch = home.bus.newBatch(batchSize);
    }

    /** Returns how many messages the next batch may have. */
    long room() {
        return Math.min(batchSize, home.room());
    }

    int count() {
        return count;
    }

    /** Adds a message as the peer's, and so as one that does not go back to it. */
    void add(Draft<?> draft) {
        CORE.from(draft, seat.name).post();
        count++;
    }

    void add(Draft<?> draft, @Nullable String origin) {
        (origin == null ? draft : CORE.from(draft, origin)).post();
        count++;
    }

    Draft<?> beginForget(Topic<?> topic, boolean hasTarget, long target) {
        Draft<?> forget = CORE.asForget(batch.begin(topic));
        return hasTarget ? forget.to(target) : forget;
    }

    /** Posts the batch, and tells whether that could be done. */
    boolean flush() {
        try {
            if (!seat.post(batch)) {
                return false;
            }
        } catch (BusClosedException closed) {
            return false; // no fault of the peer, which is still owed what was posted here
        }
        home.counters.received.addAndGet(count);
        count = 0;
        return true;
    }
}
