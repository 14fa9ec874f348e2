package io.tickbus.internal.trace;

import io.tickbus.internal.deliver.Handling;
import io.tickbus.internal.util.Threads;

/**
 * One thread as a tracer knows it: what it is handling, and its clock. Other threads read only its final fields.
 *
 * <p>Reading the system's clock costs as much as a whole message. So while events come less than {@link #DENSE_NANOS}
 * apart, the lane reads it ever less often and goes on at the pace that it last measured. It reads it again as soon as
 * the {@link Ticker} has moved, so a slow handler among quick ones still gets the blame. Its times always rise.
 */
public final class Lane extends Handling {
    private static final long DENSE_NANOS = 250;
    /** About how long it goes without a reading, which bounds how far ahead an estimate can be. */
    private static final long STRIDE_NANOS = 8_000;

    final String name;
    final long threadId;
    final long threadNumber;

    private final Ticker ticker;
    private long tick;
    private long lastRead = System.nanoTime();
    private long now = lastRead;
    private long pace;
    /** The events from one reading to the next, and how many of them are left. */
    private int stride = 1;

    private int left = 1;

    Lane(Thread thread, Ticker ticker) {
        super(Tracer.NO_MESSAGE, HandlerNames.NONE);
        name = thread.getName();
        threadId = thread.getId();
        threadNumber = Threads.numberOf(thread);
        this.ticker = ticker;
    }

    /** Returns the time of an event, which may be an estimate. */
    long time() {
        if (--left > 0 && tick == ticker.tick) {
            now += pace;
            return now;
        }
        return read();
    }

    /** As {@link #time}, for an event that comes right after the last one. */
    long nextTime() {
        return stride > 1 && tick == ticker.tick ? ++now : time();
    }

    /** Returns the time of an event that is worth a reading of the clock. */
    long exactTime() {
        left--;
        return read();
    }

    private long read() {
        tick = ticker.tick;
        long reading = System.nanoTime();
        long each = Math.max(1, (reading - lastRead) / Math.max(1, stride - left));
        stride = each < DENSE_NANOS && !ticker.stopped ? (int) Math.min(2L * stride, STRIDE_NANOS / each) : 1;
        left = stride;
        pace = each - each / 4; // rather behind than ahead, since it cannot go back
        lastRead = reading;
        now = reading - now > 0 ? reading : now + 1;
        return now;
    }
}
