package io.tickbus;

import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * The route of those who take a topic whatever the target, and the judge of when to {@linkplain Fusion fuse} it: when
 * the topic is busy and its subscribers stay put. Time is told in sequences.
 */
final class TopicRoute {
    private static final int MIN_PATIENCE = 128;
    /** A topic is busy if it has one in this many of the bus's messages. */
    private static final long BUSY_SHARE = 128;
    /** A fusion that lasts for this many of the bus's messages has paid for itself. */
    private static final long PAYBACK = 1 << 20;

    final long id;

    /** Also cleared, without ordering, by whoever closes one of its subscribers, to let go of the handler at once. */
    @Nullable
    MethodHandle fused;

    private @Nullable Subscriber first;
    private int length;
    /** How many messages in a row of busy traffic make it worth fusing. Churn doubles it. */
    private long patience = MIN_PATIENCE;

    private long streak;
    private long streakStart;
    private boolean wasFused;

    TopicRoute(long id) {
        this.id = id;
    }

    @Nullable
    Subscriber first() {
        if (first != null && first.unsorted) {
            first = Route.sort(first);
        }
        return first;
    }

    void change(Subscriber subscriber, boolean add) {
        first = Route.change(first, subscriber, add);
        length += add ? 1 : -1;
        fused = null;
        streak = 0;
    }

    /** Counts a message that was delivered unfused, and tells whether it is time to fuse. */
    boolean ripens(long sequence) {
        if (length == 0 || length > Fusion.MAX_STEPS) {
            return false;
        }
        if (wasFused) {
            wasFused = false;
            patience = sequence - streakStart < PAYBACK ? 2 * patience : MIN_PATIENCE;
        }
        if (streak == 0 || sequence - streakStart > patience * BUSY_SHARE) {
            streak = 0;
            streakStart = sequence;
        }
        wasFused = ++streak == patience;
        return wasFused;
    }
}
