package io.tickbus.examples.arena.game;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import java.util.List;

/** What a front end drives, frame by frame, and listens to. Call it from the main loop's thread only. */
public interface Loop {
    Bus bus();

    /** For a front end's subscriptions, whose handlers then run inside {@link #frame}. */
    Inbox mainLoop();

    List<Thread> workerThreads();

    void frame(long realMicros);

    /** How long the main loop spent on the last frame's messages. */
    long drainNanos();
}
