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
    /** The message that the timer last fired, whose {@link Post} refers to this. */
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
        End reached = End.ROOT;
        for (long number = message; number != Tracer.NO_MESSAGE; ) {
            Post post = tracer.find(number);
            if (post == null || size == limit) {
                reached = post == null ? End.FORGOTTEN : End.TOO_LONG;
                break;
            }
            int before = size;
            long cause = post.cause;
            SavedChain rest = post.way == Post.TIMER ? post.saved : null;
            add(post);
            reached = rest == null ? End.ROOT : addAll(rest, limit);
            if (!post.holds(number) || cause >= number) {
                size = before;
                reached = End.FORGOTTEN;
                break;
            }
            number = cause;
        }
        end = reached;
    }

    private void add(Post post) {
        reserve(size + 1);
        int at = size * LONGS;
        links[at] = post.time;
        links[at + 1] = post.target;
        links[at + 2] = ((long) post.handler << Integer.SIZE) | Integer.toUnsignedLong(post.header);
        links[at + 3] = post.way;
        lanes[size++] = post.asker();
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
