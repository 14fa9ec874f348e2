package io.tickbus;

import org.jspecify.annotations.Nullable;

/**
 * The drafts of one thread, or of one batch.
 *
 * <p>Nearly always the draft on top is spent and is handed out again, with no reference stored. If it is still open it
 * is either an outer draft or an abandoned one, and there is no telling which. So the pool forgets it: an outer draft
 * comes back as a spare when it ends, and an abandoned one is garbage.
 */
final class DraftPool {
    private final Outlet outlet;
    private final @Nullable Thread owner;
    private Draft<?> top;
    private @Nullable Draft<?> spares;

    /** With no {@code owner}, the pool may move between threads. */
    DraftPool(Outlet outlet, @Nullable Thread owner) {
        this.outlet = outlet;
        this.owner = owner;
        top = new Draft<>(this, outlet);
    }

    <T> Draft<T> begin(Topic<T> topic) {
        Checks.given(topic, "topic");
        if (!top.payload.isEmpty()) {
            forget(top);
        }
        return top.open(topic);
    }

    /** Lets go of an open draft. One that is given an object must be forgotten, or abandoning it would leak that. */
    void forget(Draft<?> draft) {
        if (draft != top) {
            return;
        }
        Draft<?> spare = spares;
        if (spare == null) {
            top = new Draft<>(this, outlet);
        } else {
            spares = spare.nextSpare;
            spare.nextSpare = null;
            top = spare;
        }
    }

    void spend(Draft<?> draft) {
        draft.payload.clear();
        if (draft != top) {
            draft.nextSpare = spares;
            spares = draft;
        }
    }

    boolean isMine() {
        return owner == Thread.currentThread();
    }

    void checkThread() {
        if (!isMine() && owner != null) {
            throw new IllegalStateException("this draft belongs to thread " + Text.quote(owner.getName())
                    + "; call begin(topic) on the thread that posts");
        }
    }
}
