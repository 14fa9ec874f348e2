package io.tickbus.aeron.internal.transport;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import org.agrona.concurrent.EpochClock;

/**
 * The embedded driver's time of day, which takes a step forward two seconds after the system's does.
 *
 * <p>A driver drops a client whose last sign of life is too old by the wall clock, as all are just after such a step.
 * Clients give one every half second, so by the time that this follows they have given another. A clock that never
 * followed would not do, since clients in other processes go by the system's.
 */
final class LaggingClock implements EpochClock {
    private static final long LAG_MILLIS = 2000;
    /** A smaller step harms nobody. */
    private static final long STEP_MILLIS = 1000;

    private final EpochClock wall;
    /** From the steady clock to this one. */
    private long offset;

    private boolean lagging;
    private long laggingSince;

    LaggingClock(EpochClock wall) {
        this.wall = wall;
        offset = wall.time() - steady();
    }

    @Override
    public long time() {
        long steady = steady();
        long time = wall.time();
        if (time - (steady + offset) > STEP_MILLIS) {
            laggingSince = lagging ? laggingSince : steady;
            lagging = true;
            if (steady - laggingSince < LAG_MILLIS) {
                return steady + offset;
            }
        }
        lagging = false;
        offset = time - steady;
        return time;
    }

    private static long steady() {
        return NANOSECONDS.toMillis(System.nanoTime());
    }
}
