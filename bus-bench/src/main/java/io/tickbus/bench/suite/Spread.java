package io.tickbus.bench.suite;

import com.google.common.math.Quantiles;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A figure as each round measured it. */
record Spread(List<Double> rounds) {
    double median() {
        return Quantiles.median().compute(rounds);
    }

    /** Divides round by round, because a round's forks ran seconds apart. */
    Spread over(Spread divisor) {
        return new Spread(IntStream.range(0, Math.min(rounds.size(), divisor.rounds.size()))
                .mapToObj(i -> rounds.get(i) / divisor.rounds.get(i))
                .toList());
    }

    static String format(double value) {
        return String.format(Locale.ROOT, value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%,.0f", value);
    }

    /** The median, and the range if the rounds differ. */
    @Override
    public String toString() {
        String low = format(Collections.min(rounds));
        String high = format(Collections.max(rounds));
        return low.equals(high) ? low : format(median()) + " (" + low + "-" + high + ")";
    }
}
