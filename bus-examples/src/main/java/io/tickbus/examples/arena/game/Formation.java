package io.tickbus.examples.arena.game;

/** Where a drone belongs at a given time: in one of nine shoals, each strung out along a looping course. */
final class Formation {
    /** A multiple of the number of swarms, so that a shoal is all of one kind. */
    private static final int SHOALS = 9;

    private static final float TAIL_SECONDS = 7;
    private static final float HALF_WIDTH = 34;
    private static final double GOLDEN_ANGLE = 2.399963;

    private Formation() {}

    static float x(int drone, double seconds) {
        int shoal = drone % SHOALS;
        double phase = (seconds - TAIL_SECONDS * rank(drone)) * (0.115 + 0.006 * shoal) + shoal * GOLDEN_ANGLE;
        return (float)
                (World.WIDTH * (0.5 + 0.36 * Sines.sin(phase)) + spread(drone) * Sines.cos(drone * GOLDEN_ANGLE));
    }

    static float y(int drone, double seconds) {
        int shoal = drone % SHOALS;
        double phase = (seconds - TAIL_SECONDS * rank(drone)) * (0.29 - 0.011 * shoal) + shoal * 1.1;
        return (float)
                (World.HEIGHT * (0.5 + 0.33 * Sines.sin(phase)) + spread(drone) * Sines.sin(drone * GOLDEN_ANGLE));
    }

    /** From 0 at the shoal's head to 1 at its tail. */
    private static double rank(int drone) {
        return (double) drone / World.DRONES;
    }

    private static double spread(int drone) {
        double taper = Sines.sin(Math.PI * Math.sqrt(rank(drone)));
        return HALF_WIDTH * taper * Math.sqrt((drone % 17 + 1) / 17.0);
    }
}
