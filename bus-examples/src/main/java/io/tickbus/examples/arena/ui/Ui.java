package io.tickbus.examples.arena.ui;

import io.tickbus.Message;
import io.tickbus.Publisher;
import io.tickbus.Scope;
import io.tickbus.examples.arena.game.Memory;
import io.tickbus.examples.arena.game.Messages;
import io.tickbus.examples.arena.ui.Input.GameKey;
import io.tickbus.examples.arena.ui.Input.KeyChanged;
import io.tickbus.examples.arena.ui.Input.Phase;
import io.tickbus.examples.arena.ui.Input.Pointer;
import io.tickbus.examples.arena.ui.Input.Typed;
import java.io.IOException;

/** The console and the overlay. They see input before the game does, and consume what is meant for them. */
public final class Ui {
    /** The screen in the UI's own units, from the bottom left. */
    public static final int WIDTH = 1280;

    public static final int HEIGHT = 720;

    public record Box(float x, float y, float width, float height) {
        boolean contains(float px, float py) {
            return px >= x && px < x + width && py >= y && py < y + height;
        }
    }

    private static final Box OVERLAY = new Box(984, 256, 280, 448);
    private static final Box FOLDED_OVERLAY = new Box(984, 666, 280, 38);

    private final Console console;
    private boolean overlayOpen = true;

    public Ui(Publisher bus) {
        console = new Console(bus);
    }

    public void attach(Scope parent) {
        Scope first = parent.newScope(1);
        first.subscribe(KeyChanged.TOPIC, this::onKey);
        first.subscribe(Pointer.TOPIC, this::onPointer);
        first.subscribe(Typed.TOPIC, m -> console.type((char) m.get(Typed.CHARACTER)));
        first.subscribe(
                Messages.ERROR,
                m -> console.complain(m.value().inboxName() + ": " + m.value().getCause()));
    }

    public void keepIn(Memory memory) throws IOException {
        overlayOpen = memory.keep(overlayOpen);
        console.keepIn(memory);
    }

    public Console console() {
        return console;
    }

    public boolean overlayOpen() {
        return overlayOpen;
    }

    public Box overlay() {
        return overlayOpen ? OVERLAY : FOLDED_OVERLAY;
    }

    // Releases are never consumed, or a key held while the console opens would stick.
    private void onKey(Message<KeyChanged> m) {
        if (!m.get(KeyChanged.DOWN)) {
            return;
        }
        if (m.get(KeyChanged.KEY) == GameKey.OVERLAY) {
            overlayOpen = !overlayOpen;
            m.consume();
        } else if (console.isOpen()) {
            if (m.get(KeyChanged.KEY) == GameKey.ESCAPE) {
                console.close();
            }
            m.consume();
        }
    }

    private void onPointer(Message<Pointer> m) {
        if (m.get(Pointer.PHASE) != Phase.PRESS) {
            return;
        }
        if (overlay().contains(m.get(Pointer.X), m.get(Pointer.Y))) {
            overlayOpen = !overlayOpen;
            m.consume();
        } else if (console.isOpen()) {
            m.consume();
        }
    }
}
