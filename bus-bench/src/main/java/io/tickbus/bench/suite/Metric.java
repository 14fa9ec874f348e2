package io.tickbus.bench.suite;

/** A figure in JMH's JSON, which is the score or the secondary metric of this key, or one from {@link Turns}. */
enum Metric {
    TURN_NANOS("", "ns", 1),
    TURN_RATE("", "million a second", 1),
    TURN_ALLOCATED("", "bytes a message", 1),
    NANOS("", "ns, JMH", 1),
    RATE("", "million a second, JMH", 1),
    ALLOCATED("gc.alloc.rate.norm", "bytes a message", 1),
    ALLOCATED_ON_SCHEDULE("bytesPerMessage", "bytes a message", 1),
    SENT("sentPerMessage", "bytes sent a message", 1),
    RETAINED("bytesPerSubscription", "bytes a subscription", 1),
    FIRST_LEVEL("firstLevel", "first level, ms", 1e-6),
    LATER_LEVELS("laterLevels", "later levels, ms", 1e-6),
    P50("p50", "p50, us", 1e-3),
    P99("p99", "p99, us", 1e-3),
    P999("p999", "p99.9, us", 1e-3),
    MAX("max", "max, us", 1e-3),
    POST("post", "a post, ns", 1);

    final String key;
    final String heading;
    final double scale;

    Metric(String key, String heading, double scale) {
        this.key = key;
        this.heading = heading;
        this.scale = scale;
    }

    boolean isFromTurns() {
        return this == TURN_NANOS || this == TURN_RATE || this == TURN_ALLOCATED;
    }

    boolean isAllocation() {
        return this == TURN_ALLOCATED || this == ALLOCATED || this == ALLOCATED_ON_SCHEDULE;
    }

    boolean higherIsBetter() {
        return this == TURN_RATE || this == RATE;
    }
}
