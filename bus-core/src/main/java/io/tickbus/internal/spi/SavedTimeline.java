package io.tickbus.internal.spi;

import io.tickbus.Message;
import io.tickbus.Timeline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A timeline's time, and its timers in the order scheduled. With a numbering, they keep their IDs when restored. */
public record SavedTimeline(
        Timeline timeline,
        long now,
        List<SavedTimer> timers,
        @Nullable Numbering numbering) {
    /** A timer. Its period is 0 if it fires once. Only with a numbering is {@code remaining} negative if it is overdue. */
    public record SavedTimer(long id, Message<?> message, long remaining, long period) {}

    /**
     * What else a timeline needs to go on exactly as it would have. An ID is a serial number and a place in a pool.
     *
     * @param owed the ticks that an advance did not get to, because it threw
     * @param serial the last serial number that was used
     * @param spares the free places, in the order in which they will be used. With the timers', they run from 1 on
     */
    public record Numbering(long owed, long serial, List<Integer> spares) {}
}
