package io.tickbus.races;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.BusStats;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Floods two buses in turn, one whose sequence passes 2^31 and one whose sequence passes 2^32, and fails on a
 * lost, repeated, reordered or damaged message, on a hang, or if the heap grows. For a billion messages:
 *
 * <pre>./mvnw -q -pl bus-core -Psoak -Dsoak.messages=1000000000</pre>
 *
 * <p>Four threads post, two of them virtual where the JDK has those. Meanwhile inboxes and subscriptions come and go,
 * handlers throw and two workers stall. The soak uses topic batches, {@code retain}, {@code only}, {@code after} and
 * {@code settle} too. The profile gives the JVM {@code -Xmx128m} and the parallel collector.
 */
public final class Soak {
    private static final int[] POWERS_CROSSED = {31, 32};
    private static final int ROUNDS = 10;
    private static final int CAPACITY = 8192;
    private static final long MIN_MESSAGES = 20_000_000;
    private static final long HEAP_SLACK_KB = 1024;

    private final int capacity;
    private final int rounds;
    private final long perSenderAndRound;
    private final Consumer<String> progress;
    private final long startNanos = System.nanoTime();
    private long checked;

    /** A sender's share of a round must exceed twice the largest ring, or the stalled worker may not fill the bus. */
    Soak(long messages, int capacity, int rounds, Consumer<String> progress) {
        this.capacity = capacity;
        this.rounds = rounds;
        this.progress = progress;
        perSenderAndRound = 1 + (messages - 1) / ((long) POWERS_CROSSED.length * rounds * Flood.SENDERS);
    }

    public static void main(String[] args) throws InterruptedException {
        String count = String.join(" ", args);
        if (!count.matches("[0-9]{1,15}") || Long.parseLong(count) < MIN_MESSAGES) {
            System.err.println("soak.messages is \"" + count + "\"; give a whole number from " + MIN_MESSAGES + " up");
            System.exit(2);
        }
        System.out.printf(
                "Java %s, a heap of %d MB, %d senders%s%n",
                Runtime.version(),
                Runtime.getRuntime().maxMemory() >> 20,
                Flood.SENDERS,
                Crew.HAS_VIRTUAL_THREADS ? ", half of them virtual threads" : "");
        long checked = new Soak(Long.parseLong(count), CAPACITY, ROUNDS, System.out::println).run(HEAP_SLACK_KB);
        System.out.printf(Locale.ROOT, "%,d messages: none lost, repeated, reordered or damaged; heap flat%n", checked);
    }

    /**
     * Returns how many messages it checked.
     *
     * @param heapSlackKb how far the heap may rise above what it was after a bus's first round
     */
    long run(long heapSlackKb) throws InterruptedException {
        for (int power : POWERS_CROSSED) {
            // In the middle of a round, when every thread is busy.
            long untilCrossing = perSenderAndRound * Flood.SENDERS * (rounds / 2 * 2 - 1) / 2;
            long first = Math.max(0, (1L << power) - untilCrossing);
            try (Flood flood = new Flood(first, capacity)) {
                long firstHeapKb = round(flood, first);
                assertThat(flood.stats().ringSize()).as("the grown ring").isEqualTo(Flood.GROWTH * capacity);
                for (int round = 1; round < rounds; round++) {
                    assertThat(round(flood, first) - firstHeapKb)
                            .as("growth of the heap in KB")
                            .isLessThanOrEqualTo(heapSlackKb);
                }
                assertThat(flood.nextSequence()).as("the ring's sequence").isGreaterThan(1L << power);
            }
        }
        return checked;
    }

    /** Returns the heap in use after the round and a collection, in KB. */
    private long round(Flood flood, long firstSequence) throws InterruptedException {
        flood.round(perSenderAndRound);
        checked += perSenderAndRound * Flood.SENDERS;
        System.gc();
        long heapKb = (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 10;
        BusStats stats = flood.stats();
        assertThat(flood.nextSequence()).as("the ring's sequence").isEqualTo(firstSequence + stats.posted());
        progress.accept(String.format(
                Locale.ROOT,
                "%6.1f s  %,13d checked  sequence %,13d  heap %,6d KB  %,9d refused  %,7d inboxes came and went",
                (System.nanoTime() - startNanos) / 1e9,
                checked,
                flood.nextSequence(),
                heapKb,
                stats.refused(),
                flood.visits()));
        return heapKb;
    }
}
