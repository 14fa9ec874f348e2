package io.tickbus.examples.arena.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.examples.arena.game.Messages;
import io.tickbus.examples.arena.game.Messages.SetSpeed;
import io.tickbus.examples.arena.game.Messages.Thrust;
import io.tickbus.examples.arena.game.Messages.Trigger;
import io.tickbus.examples.arena.ui.Input.GameKey;
import io.tickbus.examples.arena.ui.Input.KeyChanged;
import io.tickbus.examples.arena.ui.Input.Phase;
import io.tickbus.examples.arena.ui.Input.Pointer;
import io.tickbus.examples.arena.ui.Input.Typed;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UiTest {
    private final Bus bus = Bus.create();
    private final Inbox inbox = bus.openInbox("test");
    private final Ui ui = new Ui(bus);
    private final List<String> game = new ArrayList<>();
    private final List<String> printed = new ArrayList<>();

    @BeforeEach
    void attach() {
        new Controls(bus).attach(inbox); // before the UI, so that only its priority can put the UI first
        ui.attach(inbox);
        inbox.subscribe(Thrust.TOPIC, m -> game.add("thrust " + m.get(Thrust.X)));
        inbox.subscribe(Trigger.TOPIC, m -> game.add("firing " + m.get(Trigger.FIRING)));
        inbox.subscribe(SetSpeed.TOPIC, m -> game.add("speed " + m.get(SetSpeed.SPEED)));
        inbox.subscribe(Messages.RESTART, m -> game.add("restart"));
        inbox.subscribe(Console.PRINTED, m -> printed.add(m.value().text()));
    }

    @AfterEach
    void close() {
        bus.close();
    }

    @Test
    void theOpenConsoleTakesKeysFromTheGame() {
        type("\n");
        key(GameKey.RESTART, true);
        key(GameKey.FIRE, true);
        key(GameKey.ESCAPE, true);
        assertThat(game).isEmpty();

        key(GameKey.RESTART, true);
        assertThat(game).containsExactly("restart");
    }

    @Test
    void aKeyHeldAsTheConsoleOpensDoesNotStick() {
        key(GameKey.RIGHT, true);
        type("\n");
        key(GameKey.RIGHT, false);

        assertThat(game).containsSubsequence("thrust 1.0", "thrust 0.0");
    }

    @Test
    void aClickOnTheOverlayFoldsItAndFiresNothing() {
        click(ui.overlay().x() + 1, ui.overlay().y() + 1);
        assertThat(ui.overlayOpen()).isFalse();
        assertThat(game).isEmpty();

        click(100, 100);
        assertThat(game).containsExactly("firing true", "firing true", "firing false");
    }

    @Test
    void thePauseKeyUndoesAPauseTypedInTheConsole() {
        type("\ngame.speed speed=pausex\bd\n\n");
        key(GameKey.PAUSE, true);

        assertThat(game).containsExactly("speed PAUSED", "speed NORMAL");
    }

    @Test
    void theConsoleListsTopicsWithTheirFields() {
        type("\ntopics\n");

        assertThat(printed).contains("game.speed         speed=normal|slow|paused", "game.restart");
    }

    private void type(String text) {
        text.chars()
                .forEach(character ->
                        bus.begin(Typed.TOPIC).set(Typed.CHARACTER, character).post());
        inbox.drain();
    }

    private void key(GameKey key, boolean down) {
        bus.begin(KeyChanged.TOPIC)
                .set(KeyChanged.KEY, key)
                .set(KeyChanged.DOWN, down)
                .post();
        inbox.drain();
    }

    private void click(float x, float y) {
        for (Phase phase : Phase.values()) {
            bus.begin(Pointer.TOPIC)
                    .set(Pointer.PHASE, phase)
                    .set(Pointer.X, x)
                    .set(Pointer.Y, y)
                    .post();
        }
        inbox.drain();
    }
}
