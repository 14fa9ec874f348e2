package io.tickbus;

import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Payload;
import io.tickbus.internal.util.Threads;
import org.jspecify.annotations.Nullable;

/**
 * Hands out drafts, and takes them to the ring or to a batch when they are finished.
 *
 * <p>Nearly always the draft that is next in line is spent, and is handed out again with no reference stored. If it is
 * still open it is either an outer draft or an abandoned one, and there is no telling which. So the outlet detaches it:
 * an outer draft comes back as a spare when it ends, and an abandoned one is garbage. A draft that is given an object
 * is detached too, or abandoning it would leak that.
 */
abstract sealed class Outlet permits ThreadOutlet, BufferedBatch {
    /** With none of these, a draft is open, complete and attached, and needs nothing but publishing. */
    static final int OBSTACLES = Header.SPENT | Header.LACKS_VALUE | Header.DETACHED | Header.FOR_TAIL;

    final Poster poster;
    private @Nullable Draft<?> spares;

    Outlet(Poster poster) {
        this.poster = poster;
    }

    /** Posts and spends a draft if there is no obstacle and there is room. Otherwise it does nothing. */
    abstract boolean postAtOnce(Payload draft, boolean mayGrow);

    /** Takes the message, or throws. */
    abstract void post(Payload draft);

    /** Takes the message if that keeps the backlog within capacity, or comes to do so within the time. */
    abstract boolean offer(Payload draft, long timeoutNanos);

    /** Puts a spare in the place of an attached draft. */
    abstract void replace(Draft<?> draft);

    /** Throws unless the calling thread may end this outlet's drafts, and returns its {@linkplain Threads#numberOf number}. */
    abstract long checkThread();

    final void detach(Draft<?> draft) {
        if (!draft.payload.has(Header.DETACHED)) {
            replace(draft);
            draft.payload.header |= Header.DETACHED;
        }
    }

    final Draft<?> takeSpare() {
        Draft<?> spare = spares;
        if (spare == null) {
            return new Draft<>(this);
        }
        spares = spare.nextSpare;
        spare.nextSpare = null;
        return spare;
    }

    final void spend(Draft<?> draft) {
        Payload payload = draft.payload;
        if (payload.has(Header.DETACHED)) {
            payload.clear();
            draft.nextSpare = spares;
            spares = draft;
        }
        payload.header |= Header.SPENT;
    }
}
