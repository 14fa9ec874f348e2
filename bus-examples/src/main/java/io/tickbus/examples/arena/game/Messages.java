package io.tickbus.examples.arena.game;

import io.tickbus.BooleanField;
import io.tickbus.EnumField;
import io.tickbus.FloatField;
import io.tickbus.HandlerException;
import io.tickbus.IntField;
import io.tickbus.LongField;
import io.tickbus.Topic;

/** All that the game's subsystems say to each other. A message about an entity has it as its target. */
public final class Messages {
    /** Asks for a new level. */
    public static final Topic<Void> RESTART = Topic.named("game.restart");

    /** Ends the game, as closing its window does. */
    public static final Topic<Void> QUIT = Topic.named("game.quit");

    /** A handler threw, on whichever thread. */
    public static final Topic<HandlerException> ERROR = Topic.of("game.error", HandlerException.class);

    static final Topic<Void> RESPAWN = Topic.named("timer.respawn");
    static final Topic<Void> RELOADED = Topic.named("timer.reloaded");

    private Messages() {}

    public enum Speed {
        NORMAL,
        SLOW,
        PAUSED
    }

    public enum Cause {
        RAM,
        SHOT,
        FIRE
    }

    public interface LevelStarted {
        Topic<LevelStarted> TOPIC = Topic.named("game.started");
        IntField<LevelStarted> NUMBER = TOPIC.intField("number");
    }

    public interface SetSpeed {
        Topic<SetSpeed> TOPIC = Topic.named("game.speed");
        EnumField<SetSpeed, Speed> SPEED = TOPIC.enumField("speed", Speed.class);
    }

    /** Retained. */
    public interface Status {
        Topic<Status> TOPIC = Topic.named("game.status");
        IntField<Status> LEVEL = TOPIC.intField("level");
        EnumField<Status, Speed> SPEED = TOPIC.enumField("speed", Speed.class);
    }

    /** The real time since the last frame. */
    public interface Elapsed {
        Topic<Elapsed> TOPIC = Topic.named("game.elapsed");
        LongField<Elapsed> MICROS = TOPIC.longField("micros");
    }

    /** Game time has moved on by {@code SECONDS}, to {@code NOW} microseconds into the level. */
    public interface Tick {
        Topic<Tick> TOPIC = Topic.named("game.tick");
        FloatField<Tick> SECONDS = TOPIC.floatField("seconds");
        LongField<Tick> NOW = TOPIC.longField("now");
    }

    /** The direction in which the player wants to fly; zero to stop. */
    public interface Thrust {
        Topic<Thrust> TOPIC = Topic.named("player.thrust");
        FloatField<Thrust> X = TOPIC.floatField("x");
        FloatField<Thrust> Y = TOPIC.floatField("y");
    }

    /** Whether the player fires, and where the gun points, in radians. */
    public interface Trigger {
        Topic<Trigger> TOPIC = Topic.named("player.trigger");
        BooleanField<Trigger> FIRING = TOPIC.booleanField("firing");
        FloatField<Trigger> ANGLE = TOPIC.floatField("angle");
    }

    /** Retained. */
    public interface Health {
        Topic<Health> TOPIC = Topic.named("player.health");
        FloatField<Health> LEFT = TOPIC.floatField("left");
    }

    /** The velocity that a drone wants. */
    interface Steer {
        Topic<Steer> TOPIC = Topic.named("ai.steer");
        FloatField<Steer> VX = TOPIC.floatField("vx");
        FloatField<Steer> VY = TOPIC.floatField("vy");
    }

    public interface Moved {
        Topic<Moved> TOPIC = Topic.named("physics.moved");
        FloatField<Moved> X = TOPIC.floatField("x");
        FloatField<Moved> Y = TOPIC.floatField("y");
        FloatField<Moved> VX = TOPIC.floatField("vx");
        FloatField<Moved> VY = TOPIC.floatField("vy");
    }

    /** The target ran into an enemy. */
    interface Contact {
        Topic<Contact> TOPIC = Topic.named("physics.contact");
        IntField<Contact> OTHER = TOPIC.intField("other");
    }

    public interface Spawned {
        Topic<Spawned> TOPIC = Topic.named("combat.spawned");
        FloatField<Spawned> X = TOPIC.floatField("x");
        FloatField<Spawned> Y = TOPIC.floatField("y");
        FloatField<Spawned> VX = TOPIC.floatField("vx");
        FloatField<Spawned> VY = TOPIC.floatField("vy");
    }

    /** A blow at the target. If it is alive and its armour lets some through, {@link Hurt} follows. */
    public interface Damage {
        Topic<Damage> TOPIC = Topic.named("combat.damage");
        FloatField<Damage> AMOUNT = TOPIC.floatField("amount");
        EnumField<Damage, Cause> CAUSE = TOPIC.enumField("cause", Cause.class);
        IntField<Damage> BY = TOPIC.intField("by");
    }

    public interface Hurt {
        Topic<Hurt> TOPIC = Topic.named("combat.hurt");
        FloatField<Hurt> AMOUNT = TOPIC.floatField("amount");
        FloatField<Hurt> HEALTH = TOPIC.floatField("health");
        EnumField<Hurt, Cause> CAUSE = TOPIC.enumField("cause", Cause.class);
    }

    /** A fighter was destroyed, or a bullet is spent. */
    public interface Died {
        Topic<Died> TOPIC = Topic.named("combat.died");
        IntField<Died> BY = TOPIC.intField("by");
    }

    /** One pulse of damage over time. */
    interface Burn {
        Topic<Burn> TOPIC = Topic.named("timer.burn");
        IntField<Burn> BY = TOPIC.intField("by");
    }

    /** Retained. */
    public interface Score {
        Topic<Score> TOPIC = Topic.named("statistics.score");
        IntField<Score> KILLS = TOPIC.intField("kills");
    }
}
