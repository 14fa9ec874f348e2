package io.tickbus.bench.suite;

import java.util.List;

/** A contender's time and allocation for a message, turn by turn. */
record Timing(Case id, List<Double> nanos, List<Double> bytes) {
    void add(Player.Turn turn) {
        nanos.add(rounded(turn.nanos()));
        bytes.add(rounded(turn.bytes()));
    }

    Timing followedBy(Timing later) {
        nanos.addAll(later.nanos);
        bytes.addAll(later.bytes);
        return this;
    }

    private static double rounded(double figure) {
        return Math.rint(figure * 1000) / 1000;
    }
}
