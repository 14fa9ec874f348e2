package io.tickbus.manual;

import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.Topic;

/** The messages that the manual's examples share. */
final class Messages {
    // @start region=declare-fields
    enum Element {
        FIRE,
        ICE
    }

    interface Damage {
        Topic<Damage> TOPIC = Topic.named("unit.damage");
        FloatField<Damage> AMOUNT = TOPIC.floatField("amount");
        EnumField<Damage, Element> ELEMENT = TOPIC.enumField("element", Element.class);
    }
    // @end

    // @start region=declare-value
    record Chat(String from, String text) {
        static final Topic<Chat> TOPIC = Topic.of("chat", Chat.class);
    }

    static final Topic<Void> DIED = Topic.named("unit.died");
    // @end

    private Messages() {}
}
