package io.tickbus.examples.arena.game;

import java.util.stream.IntStream;

/**
 * Sines that are the same on every machine, as a replay needs and {@link Math} does not promise. They come from a table,
 * because {@link StrictMath}'s allocate on newer JDKs.
 */
final class Sines {
    private static final int STEPS = 4096;
    private static final double[] TABLE = IntStream.rangeClosed(0, STEPS)
            .mapToDouble(step -> StrictMath.sin(2 * Math.PI * step / STEPS))
            .toArray();

    private Sines() {}

    static double sin(double radians) {
        double place = radians * STEPS / (2 * Math.PI);
        double whole = Math.floor(place);
        int step = (int) ((long) whole & (STEPS - 1));
        return TABLE[step] + (place - whole) * (TABLE[step + 1] - TABLE[step]);
    }

    static double cos(double radians) {
        return sin(radians + Math.PI / 2);
    }
}
