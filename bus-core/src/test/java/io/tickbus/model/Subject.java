package io.tickbus.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a program can do to a bus, in terms that both the real one and the reference can follow. */
interface Subject {
    /** How a message is sent. */
    enum Via {
        POST,
        TRY_POST,
        BATCH,
        TRY_BATCH
    }

    /** Returns false if the message was refused. */
    boolean post(Note note, Via via);

    /** Returns false if a polite flush was refused. */
    boolean flush(boolean polite);

    Receiver open(String name);

    Clock newClock();

    void close();

    interface Listener {
        /** Returns whether to consume the message. */
        boolean hear(Note note);
    }

    /** A scope. */
    interface Group {
        /** A null topic or target stands for all. Returns what closes the subscription. */
        Runnable subscribe(@Nullable Integer topic, @Nullable Long target, Listener listener);

        Runnable afterDrain(Runnable action);

        /** A null priority is inherited. */
        Group child(@Nullable Integer priority);

        void setEnabled(boolean enabled);

        void close();
    }

    /** An inbox. */
    interface Receiver {
        Group root();

        /** Has no limit of its own if given {@link Integer#MAX_VALUE}. Throws the {@link Failure}s that nobody took. */
        int drain(int limit);
    }

    /** A timeline. */
    interface Clock {
        Alarm schedule(Note note, long ticks, boolean repeating);

        void advance(long ticks);

        int cancelTarget(long target);

        int pending();

        void close();
    }

    /** A timer. */
    interface Alarm {
        boolean cancel();

        long remaining();
    }

    /** What is reported when handlers throw; the note is null for {@code afterDrain}. */
    final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(String inbox, @Nullable Note note, List<String> causes) {
            super(inbox + " failed on " + note + " with " + causes, null, false, false);
        }
    }
}
