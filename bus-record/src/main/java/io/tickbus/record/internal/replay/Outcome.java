package io.tickbus.record.internal.replay;

import org.jspecify.annotations.Nullable;

/** How far a replay has got, and how it has fared. Any thread may ask, or end it. */
public final class Outcome {
    private final boolean keepsPlaying;
    private final Runnable onEnd;

    private volatile boolean playing = true;
    private volatile long frame;
    private volatile @Nullable Difference divergence;

    Outcome(long firstFrame, boolean keepsPlaying, Runnable onEnd) {
        frame = firstFrame;
        this.keepsPlaying = keepsPlaying;
        this.onEnd = onEnd;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // only the draining thread writes it
    void nextFrame() {
        frame++;
    }

    /** Notes a difference, which ends the replay unless that keeps playing. */
    void diverge(@Nullable Difference difference) {
        if (difference != null && keepsPlaying) {
            note(difference);
        } else if (difference != null) {
            end(difference);
        }
    }

    void end(@Nullable Difference difference) {
        synchronized (this) {
            note(difference); // before isPlaying() says no
            playing = false;
        }
        onEnd.run();
    }

    private synchronized void note(@Nullable Difference difference) {
        if (playing && divergence == null) {
            divergence = difference;
        }
    }

    boolean keepsPlaying() {
        return keepsPlaying;
    }

    /** Nothing is compared after the first difference. */
    boolean isComparing() {
        return divergence == null;
    }

    public boolean isPlaying() {
        return playing;
    }

    public long frame() {
        return frame;
    }

    public @Nullable Difference divergence() {
        return divergence;
    }
}
