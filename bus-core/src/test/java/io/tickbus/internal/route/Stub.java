package io.tickbus.internal.route;

/** A subscriber with no scope, for tests of the structures that hold them. */
final class Stub extends Subscriber {
    private final int priority;

    Stub(int topicIndex, long target, int priority, long serial) {
        super(Reach.ENTITY, topicIndex, target, serial, message -> {});
        this.priority = priority;
    }

    @Override
    public int priority() {
        return priority;
    }
}
