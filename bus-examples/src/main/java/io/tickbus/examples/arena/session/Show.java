package io.tickbus.examples.arena.session;

import io.tickbus.examples.arena.game.Loop;
import io.tickbus.examples.arena.ui.Ui;
import java.io.IOException;

/** What a window shows: a game in this process, or one that is watched from another. */
public interface Show extends AutoCloseable {
    Loop loop();

    Ui ui();

    boolean isOver();

    /** Prints how it ended, and tells whether that was well. */
    boolean finish() throws IOException;

    @Override
    void close() throws IOException;
}
