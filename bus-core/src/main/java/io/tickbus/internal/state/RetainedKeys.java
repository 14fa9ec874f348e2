package io.tickbus.internal.state;

/** Which retained values are wanted: those of every topic, of one topic, or of one topic and target. */
public record RetainedKeys(int topicIndex, boolean targeted, long target) {
    static final int ANY_TOPIC = 0;

    public static final RetainedKeys ALL = new RetainedKeys(ANY_TOPIC, false, 0);
}
