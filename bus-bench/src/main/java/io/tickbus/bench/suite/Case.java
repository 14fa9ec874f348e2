package io.tickbus.bench.suite;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.TreeMap;

/** One contender in one scenario of a workload. A scenario is the other JMH parameters, as in {@code mix=runs}. */
record Case(Section section, String scenario, String contender) {
    static final String CONTENDER = "contender";

    static Case of(String benchmark, Map<String, String> parameters) {
        Map<String, String> others = new TreeMap<>(parameters);
        String contender = others.remove(CONTENDER);
        if (contender == null) {
            throw new IllegalArgumentException(benchmark + " has no parameter named " + CONTENDER);
        }
        String scenario = others.entrySet().stream().map(Object::toString).collect(joining(" "));
        return new Case(Section.of(benchmark), scenario, contender);
    }

    Case with(String other) {
        return new Case(section, scenario, other);
    }

    boolean isTickbus() {
        return contender.startsWith("tickbus");
    }

    /** The workload and the scenario. */
    String title() {
        return (section + " " + scenario).strip();
    }

    @Override
    public String toString() {
        return title() + " " + contender;
    }
}
