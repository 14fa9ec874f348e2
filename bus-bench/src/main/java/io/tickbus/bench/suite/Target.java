package io.tickbus.bench.suite;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** One thing that Tickbus sets out to reach, judged by the median of the rounds. */
sealed interface Target {
    /** The name by which the command line picks it. */
    String row();

    Case ours();

    List<Case> cases();

    String aim();

    Optional<Spread> figure(Results run);

    boolean isMetBy(double figure);

    /** What lies behind the figure. */
    default String detail(Results run) {
        return "";
    }

    default String verdict(Results run) {
        return figure(run)
                .map(spread -> {
                    boolean settled =
                            isMetBy(Collections.min(spread.rounds())) == isMetBy(Collections.max(spread.rounds()));
                    return (isMetBy(spread.median()) ? "met" : "**missed**") + (settled ? ": " : "?: ") + spread;
                })
                .orElse("not measured");
    }

    /** At least so many times a peer's speed. */
    record Ahead(String row, Case ours, double times, String peer) implements Target {
        @Override
        public List<Case> cases() {
            return List.of(ours, ours.with(peer));
        }

        @Override
        public String aim() {
            return plain(times) + " x " + peer;
        }

        @Override
        public Optional<Spread> figure(Results run) {
            return run.lead(ours, ours.with(peer), ours.section().rankedBy());
        }

        @Override
        public boolean isMetBy(double lead) {
            return lead >= times;
        }

        @Override
        public String detail(Results run) {
            return figure(run).isEmpty() || !ours.section().takesTurns()
                    ? ""
                    : run.median(ours, Metric.TURN_NANOS) + " to " + run.median(ours.with(peer), Metric.TURN_NANOS);
        }
    }

    record AtMost(String row, Case ours, Metric metric, double limit) implements Target {
        @Override
        public List<Case> cases() {
            return List.of(ours);
        }

        @Override
        public String aim() {
            return metric.heading + ": at most " + plain(limit);
        }

        @Override
        public Optional<Spread> figure(Results run) {
            return run.figure(ours, metric);
        }

        @Override
        public boolean isMetBy(double figure) {
            return figure <= limit;
        }
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
