package io.tickbus.internal.ring;

/** Goes through a chain's published slots in order, moved by whichever thread holds the tail. */
abstract class Follower {
    /** The last sequence visited. Any thread may read it. */
    volatile long position;

    private Ring ring;

    Follower(Ring ring, long position) {
        this.ring = ring;
        this.position = position;
    }

    /** A visit that throws is made again later, so it must do no harm twice. */
    abstract void visit(Ring ring, long sequence, int header);

    /** Visits the slots up to {@code limit}, or up to the first that is not published. */
    final void followTo(long limit) {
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
