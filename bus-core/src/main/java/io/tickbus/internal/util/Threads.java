package io.tickbus.internal.util;

/** Tells threads apart by a number where that can be trusted, since comparing or storing one costs less than a reference. */
public final class Threads {
    /** The number of every thread that must be told apart by its identity. */
    public static final long UNNUMBERED = -1;

    private Threads() {}

    /** Returns a thread's ID, which is positive, unless its class may have overridden {@link Thread#getId}. */
    public static long numberOf(Thread thread) {
        return isNumbered(thread) ? thread.getId() : UNNUMBERED;
    }

    public static boolean isNumbered(Thread thread) {
        return thread.getClass() == Thread.class;
    }
}
