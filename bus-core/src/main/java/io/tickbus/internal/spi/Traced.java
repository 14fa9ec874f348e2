package io.tickbus.internal.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a tracing bus remembers. Messages are numbered from 0, and times are nanoseconds since the bus was built.
 *
 * @param messages oldest first
 * @param spans by inbox and then in the order begun, with some of messages that are no longer remembered
 */
public record Traced(List<Sent> messages, List<Span> spans) {
    public static final long NO_MESSAGE = -1;

    /** A thread. */
    public record Track(long id, String name) {}

    /** How one message came about. Its {@code way} is a verb, such as "posted". */
    public record Sent(
            long number,
            long cause,
            String topic,
            @Nullable Long target,
            String way,
            Track thread,
            @Nullable String handler,
            long time) {}

    /** The handling of a message by one inbox or, with {@link #NO_MESSAGE}, a drain. Only a drain has backlogs. */
    public record Span(
            String inbox, Track thread, long start, long end, long message, long backlogBefore, long backlogAfter) {}
}
