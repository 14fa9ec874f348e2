package io.tickbus.examples.arena.ui;

import io.tickbus.BooleanField;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.IntField;
import io.tickbus.Topic;

/** Raw input, as a front end posts it. {@link Ui} sees it first, and {@link Controls} gets what is left. */
public final class Input {
    private Input() {}

    public enum GameKey {
        UP,
        DOWN,
        LEFT,
        RIGHT,
        FIRE,
        PAUSE,
        SLOW,
        RESTART,
        OVERLAY,
        ESCAPE
    }

    public enum Phase {
        PRESS,
        HOLD,
        RELEASE
    }

    public interface KeyChanged {
        Topic<KeyChanged> TOPIC = Topic.named("input.key");
        EnumField<KeyChanged, GameKey> KEY = TOPIC.enumField("key", GameKey.class);
        BooleanField<KeyChanged> DOWN = TOPIC.booleanField("down");
    }

    public interface Typed {
        Topic<Typed> TOPIC = Topic.named("input.typed");
        IntField<Typed> CHARACTER = TOPIC.intField("character");
    }

    /** The mouse button, with the pointer's place on the screen and its bearing from the ship, in radians. */
    public interface Pointer {
        Topic<Pointer> TOPIC = Topic.named("input.pointer");
        EnumField<Pointer, Phase> PHASE = TOPIC.enumField("phase", Phase.class);
        FloatField<Pointer> X = TOPIC.floatField("x");
        FloatField<Pointer> Y = TOPIC.floatField("y");
        FloatField<Pointer> BEARING = TOPIC.floatField("bearing");
    }
}
