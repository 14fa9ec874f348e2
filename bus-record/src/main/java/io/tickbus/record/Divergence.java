package io.tickbus.record;

/** The first place where a {@link Replay} differed from its recording. */
public final class Divergence {
    private final long frame;
    private final String text;

    private Divergence(long frame, String text) {
        this.frame = frame;
        this.text = text;
    }

    static Divergence at(long frame, long message, String expected, String actual, String cure) {
        return new Divergence(
                frame,
                "the replay diverged in frame " + frame + ", at message " + message + lines(expected, actual, cure));
    }

    static Divergence in(long frame, String expected, String actual, String cure) {
        return new Divergence(frame, "the replay diverged in frame " + frame + lines(expected, actual, cure));
    }

    private static String lines(String expected, String actual, String cure) {
        return "\n  expected: " + expected + "\n  actual:   " + actual + "\n  " + cure;
    }

    /** Returns the number of the frame, counted from 0. */
    public long frame() {
        return frame;
    }

    /** Returns the frame, the expected and the actual message, and the likely cure, on a few lines. */
    @Override
    public String toString() {
        return text;
    }
}
