package io.tickbus.internal.source;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What holds a source back. This one never does. */
public class Brake {
    public static final Brake NONE = new Brake();

    protected Brake() {}

    /** Follows the attaching of its source. */
    protected void attach() {}

    /** Follows the detaching of its source. It may be repeated. */
    protected void detach() {}

    /** Returns the last sequence on the bus that may be taken. Once that is {@link Long#MAX_VALUE}, it stays so. */
    protected long clearedOnBus() {
        return Long.MAX_VALUE;
    }

    /** Tells whether {@link #clearedOnBus} may rise with no wake-up of the sleepers. */
    protected boolean isMoving() {
        return false;
    }

    /** As {@link Source#refresh}, for the sources that it waits for. */
    public void refresh(long timeoutNanos) {}

    /**
     * Returns a test of whether a message may be delivered out of turn, such as a retained value that was posted at a
     * sequence on the bus. Null means that it may.
     */
    public @Nullable BooleanSupplier gateFor(long onBus) {
        return null;
    }

    /** Tells whether it waits for {@code other}, directly or not. */
    public boolean follows(Source other) {
        return false;
    }

    /** Returns the name of an inbox that has yet to finish a sequence on the bus, if it waits for one. */
    public @Nullable String heldUpBy(long onBus) {
        return null;
    }
}
