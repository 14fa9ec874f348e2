package io.tickbus.internal.trace;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** What is remembered of one message. Its {@link #number} is {@link Tracer#NO_MESSAGE} while the rest is being written. */
final class Post {
    // The ways in which a message comes about.
    static final int POSTED = 0;
    static final int DISPATCHED = 1;
    static final int TIMER = 2;
    /** By a timer that came from a save, which holds no chain. */
    static final int LOADED_TIMER = 3;

    static final int REPLAYED = 4;

    long number;
    long cause;
    long time;
    long target;
    int header;
    int handler;
    int way;
    Lane lane;

    /** Holds if the way is {@link #TIMER}, and then stands in for the cause. */
    @Nullable
    SavedChain saved;

    Post(Lane lane) {
        this.lane = lane;
    }

    /** Tells whether it holds this message. Ask before reading the rest, and again afterwards. */
    boolean holds(long message) {
        VarHandle.acquireFence(); // pairs with the first fence of Tracer.note()
        boolean holds = number == message;
        VarHandle.acquireFence(); // pairs with the second
        return holds;
    }

    /** Returns the thread that asked for the message, which for a timer is the one that set it. */
    Lane asker() {
        SavedChain chain = saved;
        return way == TIMER && chain != null ? chain.setter : lane;
    }

    static String describe(int way) {
        return switch (way) {
            case POSTED -> "posted";
            case DISPATCHED -> "dispatched";
            case REPLAYED -> "replayed";
            default -> "fired";
        };
    }
}
