package io.tickbus.internal.state;

import io.tickbus.internal.ring.Payload;

/** Which retained values are wanted: those of every topic, of one topic, or of one topic and target. */
public record RetainedKeys(int topicIndex, boolean targeted, long target) {
    static final int ANY_TOPIC = 0;

    public static final RetainedKeys ALL = new RetainedKeys(ANY_TOPIC, false, 0);

    static RetainedKeys of(Payload message) {
        return new RetainedKeys(
                message.contentTopicIndex(), message.isTargeted(), message.isTargeted() ? message.targetId() : 0);
    }
}
