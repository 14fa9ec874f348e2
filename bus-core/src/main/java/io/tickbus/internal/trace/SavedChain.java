package io.tickbus.internal.trace;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A copy of a chain, newest link first. Timers keep one each and reuse it, and {@link Chain} reads from one. */
final class SavedChain {
    /** Why a chain goes no further. */
    enum End {
        ROOT,
        FORGOTTEN,
        TOO_LONG
    }

    /** A link is its time, its target, its header and its handler, and its way. */
    private static final int LONGS = 4;

    /** Enough for most timers. */
    private static final int FEW = 4;

    private static final int GROWTH = 8;

    int size;
    End end = End.ROOT;

    // Of the timer that keeps it.
    long timer;
    Lane setter;
    int handler;
    /** The message that the timer last fired, whose post refers to this. */
    long lastFired;

    @Nullable
    SavedChain nextSpare;

    private long[] links = new long[FEW * LONGS];
    private Lane[] lanes = new Lane[FEW];

    SavedChain(Lane setter) {
        this.setter = setter;
    }

    /** Replaces the links by the chain of a message, as far as the tracer remembers it and up to {@code limit} links. */
    void copy(Tracer tracer, long message, int limit) {
        size = 0;
        Posts posts = tracer.posts;
        End reached = End.ROOT;
        for (long number = message; number != Tracer.NO_MESSAGE; ) {
            boolean remembered = tracer.remembers(number);
            if (!remembered || size == limit) {
                reached = remembered ? End.TOO_LONG : End.FORGOTTEN;
                break;
            }
            int before = size;
            long cause = posts.cause(number);
            SavedChain rest = posts.saved(number);
            add(posts, number, rest == null ? posts.lane(number) : rest.setter);
            reached = rest == null ? End.ROOT : addAll(rest, limit);
            if (!posts.holds(number) || cause >= number) {
                size = before;
                reached = End.FORGOTTEN;
                break;
            }
            number = cause;
        }
        end = reached;
    }

    /** {@code asker} is the thread that asked for the message, which for a timer is the one that set it. */
    private void add(Posts posts, long number, Lane asker) {
        reserve(size + 1);
        int at = size * LONGS;
        links[at] = posts.time(number);
        links[at + 1] = posts.target(number);
        links[at + 2] = ((long) posts.handler(number) << Integer.SIZE) | Integer.toUnsignedLong(posts.header(number));
        links[at + 3] = posts.way(number);
        lanes[size++] = asker;
    }

    /** {@code rest} may be rewritten meanwhile. The caller then throws the copy away, so it only has to stay in bounds. */
    private End addAll(SavedChain rest, int limit) {
        long[] theirLinks = rest.links;
        Lane[] theirLanes = rest.lanes;
        int all = Math.min(rest.size, Math.min(theirLinks.length / LONGS, theirLanes.length));
        int count = Math.min(all, limit - size);
        reserve(size + count);
        System.arraycopy(theirLinks, 0, links, size * LONGS, count * LONGS);
        System.arraycopy(theirLanes, 0, lanes, size, count);
        size += count;
        return count < all ? End.TOO_LONG : rest.end;
    }

    private void reserve(int count) {
        if (count > lanes.length) {
            int room = Math.max(count, GROWTH * lanes.length);
            links = Arrays.copyOf(links, room * LONGS);
            lanes = Arrays.copyOf(lanes, room);
        }
    }

    long time(int link) {
        return links[link * LONGS];
    }

    long target(int link) {
        return links[link * LONGS + 1];
    }

    int header(int link) {
        return (int) links[link * LONGS + 2];
    }

    int handler(int link) {
        return (int) (links[link * LONGS + 2] >> Integer.SIZE);
    }

    int way(int link) {
        return (int) links[link * LONGS + 3];
    }

    Lane lane(int link) {
        return lanes[link];
    }
}
