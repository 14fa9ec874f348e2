package io.tickbus.record.internal.rows;

import io.tickbus.Topic;

/** A message holds an object that would not come back as it was. Nothing of it was written, so the writer can go on. */
public final class Refusal extends CodecException {
    private static final long serialVersionUID = 1;

    private final transient Topic<?> topic;

    Refusal(Topic<?> topic, CodecException reason) {
        super(String.valueOf(reason.getMessage()), reason.getCause());
        this.topic = topic;
    }

    public Topic<?> topic() {
        return topic;
    }
}
