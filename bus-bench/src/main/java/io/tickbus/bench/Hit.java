package io.tickbus.bench;

import io.tickbus.Draft;
import io.tickbus.FloatField;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import io.tickbus.TopicBatch;

/** The message of the workloads that have one topic, as each contender names it. */
public final class Hit extends Payload {
    public static final int ID = 0;
    public static final String NAME = "bench.hit";
    public static final Topic<Hit> TOPIC = Topic.named(NAME);
    public static final FloatField<Hit> X = TOPIC.floatField("x");
    public static final FloatField<Hit> Y = TOPIC.floatField("y");
    public static final FloatField<Hit> Z = TOPIC.floatField("z");

    public Hit(int entity) {
        fill(ID, entity);
    }

    public static void add(TopicBatch<Hit> batch, int entity) {
        batch.add(entity).set(X, x(entity)).set(Y, y(entity)).set(Z, z(entity));
    }

    public static Draft<Hit> draft(Publisher publisher, int entity) {
        return publisher
                .begin(TOPIC)
                .to(entity)
                .set(X, x(entity))
                .set(Y, y(entity))
                .set(Z, z(entity));
    }
}
