package io.tickbus.examples.arena.game;

import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.examples.arena.game.Messages.Thrust;
import io.tickbus.examples.arena.game.Messages.Tick;
import io.tickbus.examples.arena.game.Messages.Trigger;

/** Plays when nobody does: flies in circles and fires ahead, by the messages that the keys would post. */
public record Autopilot(Publisher bus) {
    public void attach(Scope scope) {
        scope.subscribe(Tick.TOPIC, m -> fly(m.get(Tick.NOW) / 1e6f));
    }

    private void fly(float angle) {
        bus.begin(Thrust.TOPIC)
                .set(Thrust.X, 0.4f * (float) Sines.cos(angle))
                .set(Thrust.Y, 0.4f * (float) Sines.sin(angle))
                .post();
        bus.begin(Trigger.TOPIC)
                .set(Trigger.FIRING, true)
                .set(Trigger.ANGLE, angle)
                .post();
    }
}
