package io.tickbus;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The profile of a bus or of one inbox: counters by topic, in pages that are allocated when first needed. */
final class TopicCounters {
    private static final int POSTED = 0;
    private static final int TAKEN = 1;
    private static final int HEARD = 2;
    private static final int NANOS = 3;
    private static final int COUNTERS = 4;
    private static final int TOPICS_PER_PAGE = 256;

    private final AtomicReferenceArray<AtomicLongArray> pages =
            new AtomicReferenceArray<>(Topics.MAX / TOPICS_PER_PAGE + 1);
    private final @Nullable TopicCounters bus;

    /** An inbox's counters also add to those of its {@code bus}, which outlast it. */
    TopicCounters(@Nullable TopicCounters bus) {
        this.bus = bus;
    }

    void posted(int topic) {
        add(topic, POSTED, 1);
    }

    void taken(int topic, boolean heard, long nanos) {
        add(topic, TAKEN, 1);
        if (heard) {
            add(topic, HEARD, 1);
            add(topic, NANOS, nanos);
        }
        if (bus != null) {
            bus.taken(topic, heard, nanos);
        }
    }

    /** Returns the topics that were posted or, for an inbox, taken; the costliest first. */
    List<BusStats.TopicStats> snapshot() {
        List<BusStats.TopicStats> rows = new ArrayList<>();
        for (Topic<?> topic : Topics.all()) {
            int index = topic.index();
            if (get(index, bus == null ? POSTED : TAKEN) > 0) {
                long heard = get(index, HEARD);
                long taken = get(index, TAKEN);
                long posted = (bus == null ? this : bus).get(index, POSTED);
                rows.add(new BusStats.TopicStats(topic, posted, taken, heard, get(index, NANOS)));
            }
        }
        rows.sort(Comparator.comparingLong(BusStats.TopicStats::handlerNanos).reversed());
        return List.copyOf(rows);
    }

    private void add(int topic, int counter, long amount) {
        int page = topic / TOPICS_PER_PAGE;
        if (pages.get(page) == null) {
            pages.compareAndSet(page, null, new AtomicLongArray(TOPICS_PER_PAGE * COUNTERS));
        }
        pages.get(page).addAndGet(topic % TOPICS_PER_PAGE * COUNTERS + counter, amount);
    }

    private long get(int topic, int counter) {
        AtomicLongArray page = pages.get(topic / TOPICS_PER_PAGE);
        return page == null ? 0 : page.get(topic % TOPICS_PER_PAGE * COUNTERS + counter);
    }
}
