package io.tickbus.internal.trace;

import io.tickbus.internal.ring.Header;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of each message, in a ring by its number. A later message may take its place at any moment, so a
 * reader asks {@link #holds} before it reads, and again afterwards.
 */
final class Posts {
    // The ways in which a message comes about.
    static final int POSTED = 0;
    static final int DISPATCHED = 1;
    static final int TIMER = 2;
    /** By a timer that came from a save, which holds no chain. */
    static final int LOADED_TIMER = 3;

    static final int REPLAYED = 4;

    private static final int WAY_BITS = 3;

    // The longs of a post. Its number is NO_MESSAGE while the rest is being written.
    private static final int NUMBER = 0;
    private static final int CAUSE = 1;
    private static final int TIME = 2;
    private static final int TARGET = 3;
    /** From the top: the handler, the way and the header. */
    private static final int DETAILS = 4;

    private static final int LONGS = 5;

    private final long[] longs;
    private final Lane[] lanes;
    /** One holds if the way is {@link #TIMER}, and then stands in for the cause. */
    private final @Nullable SavedChain[] chains;

    /** {@code size} is a power of two. */
    Posts(int size, Lane lane) {
        longs = new long[size * LONGS];
        lanes = new Lane[size];
        chains = new SavedChain[size];
        Arrays.fill(lanes, lane);
    }

    int size() {
        return lanes.length;
    }

    private int indexOf(long number) {
        return (int) number & (lanes.length - 1);
    }

    @SuppressWarnings("ReferenceEquality") // a store of a reference costs more than the test
    void put(
            long number,
            int header,
            long target,
            Lane lane,
            long time,
            int way,
            long cause,
            int handler,
            @Nullable SavedChain saved) {
        long[] all = longs;
        int index = indexOf(number);
        int at = index * LONGS;
        all[at + NUMBER] = Tracer.NO_MESSAGE;
        VarHandle.storeStoreFence(); // pairs with holds()
        all[at + DETAILS] = (long) (handler << WAY_BITS | way) << Integer.SIZE | (header & ~Header.SPENT);
        all[at + CAUSE] = cause;
        all[at + TIME] = time;
        all[at + TARGET] = target;
        if (lanes[index] != lane) {
            lanes[index] = lane;
        }
        if (saved != null) {
            chains[index] = saved;
        }
        VarHandle.storeStoreFence(); // pairs with holds()
        all[at + NUMBER] = number;
    }

    void remove(long number) {
        longs[indexOf(number) * LONGS + NUMBER] = Tracer.NO_MESSAGE;
    }

    boolean holds(long number) {
        VarHandle.acquireFence(); // pairs with the first fence of put()
        boolean holds = get(number, NUMBER) == number;
        VarHandle.acquireFence(); // pairs with the second
        return holds;
    }

    private long get(long number, int place) {
        return longs[indexOf(number) * LONGS + place];
    }

    long cause(long number) {
        return get(number, CAUSE);
    }

    long time(long number) {
        return get(number, TIME);
    }

    long target(long number) {
        return get(number, TARGET);
    }

    int header(long number) {
        return (int) get(number, DETAILS);
    }

    int way(long number) {
        return (int) (get(number, DETAILS) >> Integer.SIZE) & ((1 << WAY_BITS) - 1);
    }

    int handler(long number) {
        return (int) (get(number, DETAILS) >> (Integer.SIZE + WAY_BITS));
    }

    Lane lane(long number) {
        return lanes[indexOf(number)];
    }

    /** Returns the chain of the timer that fired the message, if one did. */
    @Nullable
    SavedChain saved(long number) {
        return way(number) == TIMER ? chains[indexOf(number)] : null;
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
