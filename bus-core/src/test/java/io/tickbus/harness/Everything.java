package io.tickbus.harness;

import io.tickbus.BooleanField;
import io.tickbus.DoubleField;
import io.tickbus.Draft;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Message;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import java.util.Arrays;
import java.util.List;

/** A message type with a field of every kind. */
public interface Everything {
    enum Element {
        FIRE,
        ICE {} // A constant with a body has a class of its own.
    }

    Topic<Everything> TOPIC = Topic.named("fixture.everything");
    BooleanField<Everything> BOOLEAN = TOPIC.booleanField("critical");
    IntField<Everything> INT = TOPIC.intField("level");
    LongField<Everything> LONG = TOPIC.longField("source");
    FloatField<Everything> FLOAT = TOPIC.floatField("amount");
    DoubleField<Everything> DOUBLE = TOPIC.doubleField("angle");
    EnumField<Everything, Element> ENUM = TOPIC.enumField("element", Element.class);
    ObjectField<Everything, String> TEXT = TOPIC.objectField("text", String.class);
    ObjectField<Everything, List<String>> LIST = TOPIC.objectField("tags", List.class);

    /** What {@link #fill} sets, in the order declared. */
    List<Object> FILLED = List.of(true, -7, Long.MIN_VALUE + 1, 12.5f, -0.25, Element.ICE, "ouch", List.of("melee"));

    static Draft<Everything> fill(Draft<Everything> draft) {
        return draft.set(BOOLEAN, true)
                .set(INT, -7)
                .set(LONG, Long.MIN_VALUE + 1)
                .set(FLOAT, 12.5f)
                .set(DOUBLE, -0.25)
                .set(ENUM, Element.ICE)
                .set(TEXT, "ouch")
                .set(LIST, List.of("melee"));
    }

    static List<Object> unset() {
        return Arrays.asList(false, 0, 0L, 0f, 0d, null, null, null);
    }

    static List<Object> read(Message<Everything> m) {
        return Arrays.asList(
                m.get(BOOLEAN),
                m.get(INT),
                m.get(LONG),
                m.get(FLOAT),
                m.get(DOUBLE),
                m.get(ENUM),
                m.get(TEXT),
                m.get(LIST));
    }
}
