package io.tickbus.internal.kept;

import io.tickbus.internal.route.Subscriber;
import org.jspecify.annotations.Nullable;

/** A scope, as far as keeping its messages goes. The inbox's lock guards every change. */
public abstract class Pausable {
    /** A subscriber that belongs to a scope. */
    public interface Member {
        Pausable scope();
    }

    /** What one pause has had a scope and its children keep. */
    static final class Allowance {
        int used;
        /** The journal's place of the message that was last counted. */
        long lastCounted = -1;

        boolean overflowed;
    }

    /** Whether this scope and all above it are enabled. */
    protected volatile boolean listening;

    /** The outermost paused scope, this one or one above it. */
    volatile @Nullable Pausable pausedBy;
    /** The routes' version when its last pause ended. A message begun by then must not pass those that were kept. */
    volatile long resumedAt;
    /** How many of its own subscribers are owed something. */
    volatile int creditors;
    /** It has had its chance at the journal's messages up to this place. */
    long servedTo;
    /** The place at which it was disabled, unless a late handler did that. With no pause it had heard all up to there. */
    long silencedAt;

    @Nullable
    Allowance allowance;

    protected Pausable(@Nullable Pausable parent) {
        listening = parent == null || parent.listening;
        pausedBy = parent == null ? null : parent.pausedBy;
        resumedAt = parent == null ? -1 : parent.resumedAt;
    }

    static Pausable of(Subscriber subscriber) {
        return ((Member) subscriber).scope();
    }

    /** Returns the earliest epoch of the messages that it hears. A message's epoch counts the from-now scopes before it. */
    protected abstract long firstEpoch();

    /** Returns the sequence on the bus after which it hears. */
    protected abstract long hearsAfter();

    public final boolean isListening() {
        return listening;
    }

    public final @Nullable Pausable pausedBy() {
        return pausedBy;
    }

    /** Tells whether any of its own subscribers is owed something. */
    public final boolean isOwed() {
        return creditors > 0;
    }
}
