package io.tickbus.record.internal.rows;

import io.tickbus.Message;
import io.tickbus.Topic;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a topic's encoder, and makes a new one when the topic has declared a field since. */
final class Encoders {
    private static final int RECENT = 1024;

    private final int version;
    private final Map<Topic<?>, TopicEncoder> all = new HashMap<>();
    private final TopicEncoder[] recent = new TopicEncoder[RECENT];
    private @Nullable TopicEncoder last;

    Encoders(int version) {
        this.version = version;
    }

    /** Messages tend to come in runs of one topic, and a guess that is right does not wait for the look-up. */
    TopicEncoder of(Message<Object> message) {
        TopicEncoder guess = last;
        return guess != null && message.is(guess.topic) && guess.isCurrent() ? guess : lookUp(message.topic());
    }

    private TopicEncoder lookUp(Topic<Object> topic) {
        int slot = (int) topic.id() & (RECENT - 1);
        TopicEncoder encoder = recent[slot];
        if (encoder == null || encoder.topic != topic || !encoder.isCurrent()) {
            encoder = find(topic);
            recent[slot] = encoder;
        }
        last = encoder;
        return encoder;
    }

    private TopicEncoder find(Topic<Object> topic) {
        TopicEncoder encoder = all.get(topic);
        if (encoder == null || !encoder.isCurrent()) {
            encoder = new TopicEncoder(topic, version);
            all.put(topic, encoder);
        }
        return encoder;
    }
}
