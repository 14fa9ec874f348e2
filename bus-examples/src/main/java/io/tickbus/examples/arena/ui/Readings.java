package io.tickbus.examples.arena.ui;

import io.tickbus.BusStats;
import io.tickbus.Topic;
import io.tickbus.examples.arena.game.Loop;
import io.tickbus.examples.meter.AllocationMeter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the game's frames and keeps the overlay's figures about them.
 *
 * <p>Backlogs are read just before the main loop drains. Allocation covers the workers and the game's frame on the main
 * thread.
 */
public final class Readings {
    public static final int HISTORY = 120;

    /** Figures are averaged over this many frames, so that they can be read. */
    static final int PERIOD = 20;

    public record Rate(String topic, float perFrame) {}

    private final Loop loop;
    private final AllocationMeter mainLoop = new AllocationMeter(Thread.currentThread());
    private final AllocationMeter workers;
    private final long[] drainNanos = new long[HISTORY];
    private final Map<Topic<?>, Long> posted = new HashMap<>();
    private List<Rate> rates = List.of();
    private List<BusStats.InboxStats> inboxes = List.of();
    private int frames;
    private long mainLoopBytes;
    private long bytesBefore;
    private long bytesPerFrame;

    public Readings(Loop loop) {
        this.loop = loop;
        workers = new AllocationMeter(loop.workerThreads().toArray(Thread[]::new));
        bytesBefore = workers.bytes();
    }

    /** Counts the main loop's allocation only inside the game's frame, which leaves out drawing and the overlay. */
    public void frame(long realMicros) {
        if (frames > 0 && frames % PERIOD == 0) {
            sample(); // before the drain, when the main loop's backlog is at its highest
        }
        long before = mainLoop.bytes();
        loop.frame(realMicros);
        mainLoopBytes += mainLoop.bytes() - before;
        drainNanos[frames++ % HISTORY] = loop.drainNanos();
    }

    /** Busiest first. */
    public List<Rate> rates() {
        return rates;
    }

    public List<BusStats.InboxStats> inboxes() {
        return inboxes;
    }

    public long bytesPerFrame() {
        return bytesPerFrame;
    }

    /** The drain time of the frame {@code age} frames ago, for an age below {@link #HISTORY}. */
    public long drainNanos(int age) {
        return drainNanos[Math.floorMod(frames - 1 - age, HISTORY)];
    }

    /** The mean of the last whole period. */
    public long meanDrainNanos() {
        long sum = 0;
        for (int age = 0; age < PERIOD; age++) {
            sum += drainNanos(frames % PERIOD + age);
        }
        return sum / PERIOD;
    }

    private void sample() {
        BusStats stats = loop.bus().stats();
        inboxes = stats.inboxes();
        rates = new ArrayList<>();
        for (BusStats.TopicStats topic : stats.topics()) {
            long recent = topic.posted() - posted.getOrDefault(topic.topic(), 0L);
            posted.put(topic.topic(), topic.posted());
            rates.add(new Rate(topic.topic().name(), (float) recent / PERIOD));
        }
        rates.sort(Comparator.comparing(Rate::perFrame).reversed().thenComparing(Rate::topic));
        long bytes = mainLoopBytes + workers.bytes();
        bytesPerFrame = (bytes - bytesBefore) / PERIOD;
        bytesBefore = bytes;
    }
}
