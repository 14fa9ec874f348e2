package io.tickbus.internal.spi;

import io.tickbus.Message;
import io.tickbus.Timeline;
import java.util.List;

/** A timeline's time, and its timers in the order scheduled. */
public record SavedTimeline(Timeline timeline, long now, List<SavedTimer> timers) {
    /** A timer. Its period is 0 if it fires once. */
    public record SavedTimer(long id, Message<?> message, long remaining, long period) {}
}
