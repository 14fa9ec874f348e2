package io.tickbus.record;

import io.tickbus.record.internal.replay.Difference;

/** The first place where a {@link Replay} differed from its recording. */
public final class Divergence {
    private final Difference difference;

    Divergence(Difference difference) {
        this.difference = difference;
    }

    /** Returns the number of the frame, counted from 0. */
    public long frame() {
        return difference.frame();
    }

    /** Returns the frame, the expected and the actual message, and the likely cure, on a few lines. */
    @Override
    public String toString() {
        return difference.text();
    }
}
