package io.tickbus.examples.arena;

import com.google.errorprone.annotations.FormatMethod;
import io.tickbus.BusStats;
import io.tickbus.examples.arena.game.Arena;
import io.tickbus.examples.arena.session.Session;
import io.tickbus.examples.arena.session.Watcher;
import io.tickbus.examples.meter.AllocationMeter;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * Runs the arena with no window, and prints what it measured.
 *
 * <p>Drain time and allocation cover the second half of the frames, on the main loop and all four workers. The test
 * requires 0 bytes, with the optimising compiler off so that escape analysis hides nothing. With that compiler on, an
 * odd frame may show a few bytes.
 *
 * <p>A watcher exits with status 1 if it finds no game in 30 seconds. One with a window waits for the next game
 * instead.
 */
final class Headless {
    private static final long FRAME_NANOS = TimeUnit.MICROSECONDS.toNanos(Arena.FRAME_MICROS);
    private static final int SECONDS_TO_JOIN = 30;

    private final Histogram drainNanos = new Histogram(Long.MAX_VALUE / 2, 3);
    private final Histogram frameBytes = new Histogram(Long.MAX_VALUE / 2, 3);
    private long steadyBytes;

    /** Runs as fast as it goes, unless in real time. Returns whether it ended well and the totals agree. */
    boolean run(Session session, boolean realTime) throws IOException {
        Arena arena = session.loop();
        Thread[] threads = Stream.concat(Stream.of(Thread.currentThread()), arena.workerThreads().stream())
                .toArray(Thread[]::new);
        play(session, new AllocationMeter(threads), realTime);
        if (!session.finish()) {
            return false;
        }
        print("");
        boolean agree = printTotals(new Totals(arena.settle(), arena.statistics()::count));
        long steady = frameBytes.getTotalCount();
        print("%nSteady state (the last %,d frames), with the bus's profiling on:", steady);
        print(
                "Drain time per frame: p50 %.1f us, p99 %.1f us, max %.1f us",
                drainNanos.getValueAtPercentile(50) / 1e3,
                drainNanos.getValueAtPercentile(99) / 1e3,
                drainNanos.getMaxValue() / 1e3);
        print(
                "Allocated per frame, on all %d threads: %,d bytes (p50); %,d of %,d frames allocated, %,d bytes in all",
                threads.length,
                frameBytes.getValueAtPercentile(50),
                steady - frameBytes.getCountAtValue(0),
                steady,
                steadyBytes);
        return agree;
    }

    /** Follows a game until it has gone, or the watcher has seen enough. Returns whether there was a game. */
    static boolean watch(Watcher watcher) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS_TO_JOIN);
        while (!watcher.isOver()
                && !watcher.isGameGone()
                && (watcher.hasJoined() || System.nanoTime() - deadline < 0)) {
            LockSupport.parkNanos(FRAME_NANOS);
            watcher.frame(Arena.FRAME_MICROS);
        }
        return watcher.finish();
    }

    private void play(Session session, AllocationMeter meter, boolean realTime) {
        Arena arena = session.loop();
        int warmUp = session.plan().frames() / 2;
        long before = meter.bytes();
        while (!session.isOver()) {
            long start = System.nanoTime();
            arena.frame(Arena.FRAME_MICROS);
            while (realTime && System.nanoTime() - start < FRAME_NANOS) {
                LockSupport.parkNanos(start + FRAME_NANOS - System.nanoTime());
            }
            long after = meter.bytes();
            if (arena.frames() > warmUp) {
                drainNanos.recordValue(arena.drainNanos());
                frameBytes.recordValue(Math.max(0, after - before));
                steadyBytes += after - before;
            }
            before = after;
        }
    }

    private static boolean printTotals(Totals totals) {
        print("%-12s %10s %10s %10s %13s", "subsystem", "posted", "handled", "taken", "peak backlog");
        for (BusStats.InboxStats inbox : totals.stats().inboxes()) {
            print(
                    "%-12s %,10d %,10d %,10d %,13d",
                    inbox.name(), totals.postedBy(inbox), Totals.handledBy(inbox), inbox.taken(), inbox.peakBacklog());
        }
        List<String> faults = totals.disagreements();
        if (faults.isEmpty()) {
            print(
                    "Totals agree: %,d posted, taken by every inbox, and counted again by statistics.",
                    totals.stats().posted());
        }
        faults.forEach(fault -> print("TOTALS DISAGREE: %s", fault));
        return faults.isEmpty();
    }

    @FormatMethod
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
