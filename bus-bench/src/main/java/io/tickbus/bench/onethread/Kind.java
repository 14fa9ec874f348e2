package io.tickbus.bench.onethread;

import io.tickbus.FloatField;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import io.tickbus.bench.Payload;

/**
 * A topic with its fields. A frame picks its topics at run time, so Tickbus takes them from a table, as the peers take
 * their event objects; a switch over the constants would add a mispredicted jump that no peer pays.
 */
record Kind<T>(Topic<T> topic, FloatField<T> x, FloatField<T> y, FloatField<T> z) {
    void post(Publisher publisher, int entity) {
        publisher
                .begin(topic)
                .to(entity)
                .set(x, Payload.x(entity))
                .set(y, Payload.y(entity))
                .set(z, Payload.z(entity))
                .post();
    }
}
