package io.tickbus.model;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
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
    boolean post(Post post, Via via);

    /** Posts messages of one topic through a batch of that topic, and flushes it. */
    void postRun(List<Note> notes);

    /** Returns false if a polite flush was refused. */
    boolean flush(boolean polite);

    List<Note> retained(int topic);

    boolean hasSubscribers(int topic);

    /** With no topic in {@code only}, it takes all. */
    Receiver open(String name, Set<Integer> only, List<Receiver> upstreams);

    /** Has time to spare if it is {@code patient}, and otherwise none. Throws as a drain does. */
    boolean settle(List<Receiver> inboxes, boolean patient);

    /** Returns when the first inbox, if the setup makes that a worker, has nothing left to do. */
    void letWorkerFinish(Receiver worker);

    Clock newClock();

    void close();

    interface Listener {
        /** Returns whether to consume the message. */
        boolean hear(Note note);
    }

    /** Something for a scope to own. */
    interface Resource extends AutoCloseable {
        @Override
        void close();
    }

    /** A scope. */
    interface Group {
        /** A null topic or target stands for all. Returns what closes the subscription. */
        Runnable subscribe(@Nullable Integer topic, @Nullable Long target, Listener listener);

        Runnable subscribeRetained(int topic, @Nullable Long target, Listener listener);

        Runnable subscribeForgets(int topic, Listener listener);

        Runnable subscribeUnheard(Listener listener);

        CompletableFuture<?> next(int topic, @Nullable Long target, Consumer<Note> then);

        Runnable afterDrain(Runnable action);

        /** A null priority is inherited. */
        Group child(@Nullable Integer priority);

        Group childNamed(String name);

        Group childFromNow();

        void setEnabled(boolean enabled);

        void setPaused(boolean paused);

        void own(Resource resource);

        void disown(Resource resource);

        void close();
    }

    /** An inbox. */
    interface Receiver {
        Group root();

        /** Has no limit of its own if given {@link Integer#MAX_VALUE}. Throws the {@link Failure}s that nobody took. */
        int drain(int limit);

        /** Throws as a drain does. */
        boolean dispatch(Note note);

        long backlog();
    }

    /** A timeline. */
    interface Clock {
        /** With a period of 0 it fires once. */
        Alarm schedule(Post post, long first, long period);

        void advance(long ticks);

        /** Throws as a drain does. */
        void advance(long ticks, Receiver inbox);

        long now();

        List<Timer> timers();

        /** Schedules each pending timer on another timeline, as loading a saved game does. */
        void copyTo(Clock other);

        int cancelTarget(long target);

        int pending();

        void close();
    }

    /** A timer as it is listed. */
    record Timer(Note note, long remaining, long period) {}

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
