package io.tickbus.examples.arena.ui;

import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.examples.arena.game.Memory;
import io.tickbus.examples.arena.game.Messages;
import io.tickbus.examples.arena.game.Messages.LevelStarted;
import io.tickbus.examples.arena.game.Messages.SetSpeed;
import io.tickbus.examples.arena.game.Messages.Speed;
import io.tickbus.examples.arena.game.Messages.Thrust;
import io.tickbus.examples.arena.game.Messages.Trigger;
import io.tickbus.examples.arena.ui.Input.GameKey;
import io.tickbus.examples.arena.ui.Input.KeyChanged;
import io.tickbus.examples.arena.ui.Input.Phase;
import io.tickbus.examples.arena.ui.Input.Pointer;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the input that the UI left into the game's own messages. */
public final class Controls {
    private final Publisher bus;
    private final Set<GameKey> held = EnumSet.noneOf(GameKey.class);
    private @Nullable Speed speed;
    private boolean clicking;
    private float aim;

    public Controls(Publisher bus) {
        this.bus = bus;
    }

    public void attach(Scope scope) {
        scope.subscribe(KeyChanged.TOPIC, this::onKey);
        scope.subscribe(Pointer.TOPIC, this::onPointer);
        scope.subscribe(SetSpeed.TOPIC, m -> speed = m.get(SetSpeed.SPEED));
        scope.subscribe(LevelStarted.TOPIC, m -> postIntent()); // a new level has not heard of the keys still held
    }

    public void keepIn(Memory memory) throws IOException {
        for (GameKey key : GameKey.values()) {
            if (memory.keep(held.contains(key))) {
                held.add(key);
            }
        }
        speed = memory.keep(Objects.requireNonNullElse(speed, Speed.NORMAL));
        clicking = memory.keep(clicking);
        aim = memory.keep(aim);
    }

    private void onKey(Message<KeyChanged> m) {
        GameKey key = m.get(KeyChanged.KEY);
        if (key == null) {
            return;
        }
        if (!m.get(KeyChanged.DOWN)) {
            if (held.remove(key)) {
                postIntent();
            }
            return;
        }
        switch (key) {
            case PAUSE, ESCAPE -> toggle(Speed.PAUSED);
            case SLOW -> toggle(Speed.SLOW);
            case RESTART -> bus.post(Messages.RESTART);
            default -> {
                held.add(key);
                postIntent();
            }
        }
    }

    private void onPointer(Message<Pointer> m) {
        Phase phase = m.get(Pointer.PHASE);
        if (phase == Phase.PRESS || clicking) {
            clicking = phase != Phase.RELEASE;
            aim = m.get(Pointer.BEARING);
            postTrigger();
        }
    }

    private void toggle(Speed wanted) {
        speed = speed == wanted ? Speed.NORMAL : wanted;
        bus.begin(SetSpeed.TOPIC).set(SetSpeed.SPEED, speed).post();
    }

    private void postIntent() {
        float x = axis(GameKey.LEFT, GameKey.RIGHT);
        float y = axis(GameKey.DOWN, GameKey.UP);
        if (!clicking && (x != 0 || y != 0)) {
            aim = (float) StrictMath.atan2(y, x);
        }
        bus.begin(Thrust.TOPIC).set(Thrust.X, x).set(Thrust.Y, y).post();
        postTrigger();
    }

    private void postTrigger() {
        bus.begin(Trigger.TOPIC)
                .set(Trigger.FIRING, clicking || held.contains(GameKey.FIRE))
                .set(Trigger.ANGLE, aim)
                .post();
    }

    private int axis(GameKey less, GameKey more) {
        return (held.contains(more) ? 1 : 0) - (held.contains(less) ? 1 : 0);
    }
}
