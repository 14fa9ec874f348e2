package io.tickbus.examples.arena;

import com.google.errorprone.annotations.FormatMethod;
import io.tickbus.BusStats;
import io.tickbus.examples.arena.game.Arena;
import io.tickbus.examples.arena.game.Autopilot;
import io.tickbus.examples.arena.game.Messages;
import io.tickbus.examples.arena.game.Speaker;
import io.tickbus.examples.arena.game.World;
import io.tickbus.examples.meter.AllocationMeter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Runs the arena as fast as it goes, with no window, and prints what it measured. */
final class Headless {
    private final Histogram drainNanos = new Histogram(Long.MAX_VALUE / 2, 3);
    private final Histogram frameBytes = new Histogram(Long.MAX_VALUE / 2, 3);
    private final int frames;
    private final int warmUp;
    private long steadyBytes;

    Headless(int frames) {
        this.frames = frames;
        warmUp = frames / 2;
    }

    /** Returns whether the totals agree. */
    boolean run(long seed) {
        try (Arena arena = new Arena(seed, Speaker.SILENT)) {
            new Autopilot(arena.bus()).attach(arena.mainLoop());
            arena.mainLoop().subscribe(Messages.ERROR, m -> m.value().printStackTrace());
            Thread[] threads = Stream.concat(Stream.of(Thread.currentThread()), arena.workerThreads().stream())
                    .toArray(Thread[]::new);
            play(arena, new AllocationMeter(threads));
            BusStats stats = arena.settle();

            print("Arena: %,d drones and a player, %,d frames, seed %d", World.DRONES, frames, seed);
            print(
                    "%,d deaths, %,d of them by the player%n",
                    arena.statistics().deaths(), arena.statistics().kills());
            boolean agree = printTotals(new Totals(stats, arena.statistics()::count));
            print("%nSteady state (the last %,d frames), with the bus's profiling on:", frames - warmUp);
            print(
                    "Drain time per frame: p50 %.1f us, p99 %.1f us, max %.1f us",
                    drainNanos.getValueAtPercentile(50) / 1e3,
                    drainNanos.getValueAtPercentile(99) / 1e3,
                    drainNanos.getMaxValue() / 1e3);
            print(
                    "Allocated per frame, on all %d threads: %,d bytes (p50); %,d of %,d frames allocated, %,d bytes in all",
                    threads.length,
                    frameBytes.getValueAtPercentile(50),
                    frames - warmUp - frameBytes.getCountAtValue(0),
                    frames - warmUp,
                    steadyBytes);
            return agree;
        }
    }

    private void play(Arena arena, AllocationMeter meter) {
        long before = meter.bytes();
        for (int frame = 0; frame < frames; frame++) {
            arena.frame(Arena.FRAME_MICROS);
            long after = meter.bytes();
            if (frame >= warmUp) {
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
