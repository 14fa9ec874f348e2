package io.tickbus.internal.source;

/**
 * Counts the times that {@link Arrears} became due in an inbox, so that others can wait for those of a moment ago
 * without waiting for later ones. Any thread may read it, and the inbox's lock guards every change.
 */
public final class Requests {
    private volatile boolean anyDue;
    private volatile long made;
    private volatile long served;

    public boolean anyDue() {
        return anyDue;
    }

    public long made() {
        return made;
    }

    /** Returns how many had been made when nothing was last due. The handlers' work up to then is visible. */
    public long served() {
        return served;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    public void make() {
        anyDue = true;
        made++; // after `anyDue`, so whoever counts this request finds it due or done
    }

    void serveAll() {
        anyDue = false;
        served = made;
    }
}
