package io.tickbus.internal.ring;

/**
 * The seam for a feature that must see a bus's messages once and in order, whoever receives them. It goes through the
 * published slots before they are given back, moved by whichever thread holds the tail. So it needs no lock of its
 * own, and must run no user's code.
 */
public abstract class Follower {
    /** The last sequence visited. Any thread may read it. */
    volatile long position;

    @SuppressWarnings("NullAway.Init") // set when it is added to a chain
    private Ring ring;

    protected Follower() {}

    final void startAfter(long sequence, Ring holder) {
        ring = holder;
        position = sequence;
    }

    /** Returns the last sequence visited. Any thread may call this. */
    public final long position() {
        return position;
    }

    /**
     * Visits what it must before the tail moves up to {@code limit}, and returns how far the tail may go. This one is
     * for a follower that wants only the messages marked {@link Header#STATE}.
     *
     * @param statelessAfter no message after this one, up to the limit, is so marked
     */
    protected long keepUp(long limit, long statelessAfter) {
        long marked = Math.min(limit, statelessAfter);
        followTo(marked);
        return position >= marked ? limit : position;
    }

    /** Follows each move of the tail, which is now at {@code tail}. */
    protected void trailAfter(long tail) {
        skipTo(tail);
        ring();
    }

    /** A visit that throws is made again later, so it must do no harm twice. */
    protected abstract void visit(Ring ring, long sequence, int header);

    /** Visits the slots up to {@code limit}, or up to the first that is not published. */
    public final void followTo(long limit) {
        long reached = position;
        long start = reached;
        try {
            while (reached < limit) {
                ring = ring.holderOf(reached + 1);
                Slot slot = ring.published(reached + 1);
                if (slot == null) {
                    break;
                }
                visit(ring, reached + 1, slot.header);
                reached++;
            }
        } finally {
            if (reached != start) {
                position = reached; // releases what the visits did
            }
        }
    }

    /** Moves on over published slots that need no visit. */
    final void skipTo(long sequence) {
        if (position < sequence) {
            position = sequence;
        }
    }

    /** Returns the ring of the next slot, and lets go of those before it. */
    final Ring ring() {
        Ring holder = ring.holderOf(position + 1);
        if (holder != ring) {
            ring = holder;
        }
        return holder;
    }
}
