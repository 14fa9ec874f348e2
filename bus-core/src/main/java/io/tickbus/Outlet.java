package io.tickbus;

import io.tickbus.internal.ring.Payload;

/** Where a finished draft goes: to the ring, or to a batch. */
sealed interface Outlet permits Poster, BufferedBatch {
    /** Takes a copy of the draft, or throws. */
    void post(Payload draft);

    /** Takes a copy of the draft if that keeps the backlog within capacity. */
    boolean offer(Payload draft);

    Poster poster();
}
