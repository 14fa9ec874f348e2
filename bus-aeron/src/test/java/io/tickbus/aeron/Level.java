package io.tickbus.aeron;

import io.tickbus.Bus;
import io.tickbus.IntField;
import io.tickbus.Topic;
import java.util.List;

/** State, for retaining. */
interface Level {
    Topic<Level> TOPIC = Topic.named("test.level");
    IntField<Level> VALUE = TOPIC.intField("value");

    static void retain(Bus bus, long target, int value) {
        bus.begin(TOPIC).to(target).set(VALUE, value).retain().post();
    }

    static void retainUntargeted(Bus bus, int value) {
        bus.begin(TOPIC).set(VALUE, value).retain().post();
    }

    static List<String> retainedOn(Bus bus) {
        return bus.retained(TOPIC).stream()
                .map(message -> (message.hasTarget() ? message.target() : "all") + "=" + message.get(VALUE))
                .toList();
    }
}
