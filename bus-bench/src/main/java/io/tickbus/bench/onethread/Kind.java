package io.tickbus.bench.onethread;

import io.tickbus.Draft;
import io.tickbus.FloatField;
import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import io.tickbus.TopicBatch;
import io.tickbus.bench.Checksum;
import io.tickbus.bench.Payload;

/**
 * A topic with its fields. A frame picks its topics at run time, so Tickbus takes them from a table, as the peers take
 * their event objects; a switch over the constants would add a mispredicted jump that no peer pays.
 */
record Kind<T>(Topic<T> topic, FloatField<T> x, FloatField<T> y, FloatField<T> z) {
    static Kind<Payload> named(String name) {
        Topic<Payload> topic = Topic.named(name);
        return new Kind<>(topic, topic.floatField("x"), topic.floatField("y"), topic.floatField("z"));
    }

    Draft<T> draft(Publisher publisher, int entity) {
        return publisher
                .begin(topic)
                .to(entity)
                .set(x, Payload.x(entity))
                .set(y, Payload.y(entity))
                .set(z, Payload.z(entity));
    }

    void add(TopicBatch<T> batch, int entity) {
        batch.add(entity).set(x, Payload.x(entity)).set(y, Payload.y(entity)).set(z, Payload.z(entity));
    }

    long checksum(Message<T> message) {
        return Checksum.of(message.target(), message.get(x), message.get(y), message.get(z));
    }
}
