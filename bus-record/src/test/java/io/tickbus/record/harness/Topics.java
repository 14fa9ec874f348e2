package io.tickbus.record.harness;

import io.tickbus.BooleanField;
import io.tickbus.DoubleField;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.ObjectField;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import java.util.List;

/** The topics that the tests share. The version 1 files hold them, so they stay as they are. */
public final class Topics {
    public static final Topic<String> CHAT = Topic.of("chat", String.class);

    private Topics() {}

    public enum Element {
        WATER,
        FIRE,
        AIR
    }

    public record Loot(String name, int count, List<Element> elements) {}

    public interface Count {
        Topic<Count> TOPIC = Topic.named("count");
        IntField<Count> N = TOPIC.intField("n");
    }

    public interface Press {
        Topic<Press> TOPIC = Topic.named("key");
        IntField<Press> CODE = TOPIC.intField("code");
    }

    public interface Every {
        Topic<Every> TOPIC = Topic.named("every-kind");
        IntField<Every> INT = TOPIC.intField("int");
        LongField<Every> LONG = TOPIC.longField("long");
        FloatField<Every> FLOAT = TOPIC.floatField("float");
        DoubleField<Every> DOUBLE = TOPIC.doubleField("double");
        BooleanField<Every> BOOLEAN = TOPIC.booleanField("boolean");
        EnumField<Every, Element> ENUM = TOPIC.enumField("enum", Element.class);
        ObjectField<Every, Loot> LOOT = TOPIC.objectField("loot", Loot.class);
    }

    public static void declare() {
        Topic.declare(Topics.class, Count.class, Press.class, Every.class);
    }

    public static void count(Publisher bus, int n) {
        bus.begin(Count.TOPIC).set(Count.N, n).post();
    }

    public static void key(Publisher bus, int code) {
        bus.begin(Press.TOPIC).set(Press.CODE, code).post();
    }
}
