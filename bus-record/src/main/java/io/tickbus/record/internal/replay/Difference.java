package io.tickbus.record.internal.replay;

/** Where and how a replay differed from its recording. The API shows it as a divergence. */
public record Difference(long frame, String text) {
    static Difference at(long frame, long message, String expected, String actual, String cure) {
        return new Difference(
                frame,
                "the replay diverged in frame " + frame + ", at message " + message + lines(expected, actual, cure));
    }

    static Difference in(long frame, String expected, String actual, String cure) {
        return new Difference(frame, "the replay diverged in frame " + frame + lines(expected, actual, cure));
    }

    private static String lines(String expected, String actual, String cure) {
        return "\n  expected: " + expected + "\n  actual:   " + actual + "\n  " + cure;
    }
}
