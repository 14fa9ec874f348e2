package io.tickbus.harness;

import io.tickbus.Draft;
import io.tickbus.IntField;
import io.tickbus.Publisher;
import io.tickbus.Topic;

/** A second message, for tests that need two topics. */
public interface Pong {
    Topic<Pong> TOPIC = Topic.named("fixture.pong");
    IntField<Pong> N = TOPIC.intField("n");

    static Draft<Pong> draft(Publisher publisher, int number) {
        return publisher.begin(TOPIC).set(N, number);
    }
}
