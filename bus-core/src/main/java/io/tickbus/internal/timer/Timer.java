package io.tickbus.internal.timer;

import io.tickbus.internal.ring.Payload;

/** A message that waits for its time. */
public final class Timer extends Payload {
    /** Set, with no call, once it is posted, so that a stack overflow before {@link Timers#fired} cannot repeat it. */
    public boolean posted;

    /** Whether a firing of it has been skipped, which is reported only once. */
    public boolean skipped;

    /** 0 while it is not pending. */
    long id;

    long deadline;
    long period;
    /** Whether it waits, at the end of time, for {@link Timers#unpark}. */
    boolean parked;

    /** The indexes of its neighbours in a run of timers with one deadline. */
    int earlier;

    int later;
    int nextFree;

    Timer() {}

    public long id() {
        return id;
    }

    /** Returns when it is due, which for a parked one is at once. */
    public long deadline() {
        return parked ? 0 : deadline;
    }

    /** Returns its deadline, or for a parked one the time that the next advance will give it. */
    public long deadlineOnceUnparked(long now) {
        return parked ? now : deadline;
    }

    public long period() {
        return period;
    }
}
