package io.tickbus.harness;

import io.tickbus.Topic;

/** A message that is one value. */
public record Chat(String text) {
    public static final Topic<Chat> TOPIC = Topic.of("fixture.chat", Chat.class);
}
