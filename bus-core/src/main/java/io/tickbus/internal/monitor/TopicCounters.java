package io.tickbus.internal.monitor;

import io.tickbus.BusStats;
import io.tickbus.Topic;
import io.tickbus.internal.schema.Schema;
import io.tickbus.internal.schema.Schemas;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The profile of a bus or of one inbox: counters by topic, in pages that are allocated when first needed. */
public final class TopicCounters {
    private static final int POSTED = 0;
    private static final int TAKEN = 1;
    private static final int HEARD = 2;
    private static final int NANOS = 3;
    private static final int WANTED = 4;
    private static final int COUNTERS = 5;
    private static final int TOPICS_PER_PAGE = 256;

    private final AtomicReferenceArray<AtomicLongArray> pages =
            new AtomicReferenceArray<>(Schemas.MAX / TOPICS_PER_PAGE + 1);
    private final @Nullable TopicCounters bus;

    /** The constructor of a row. */
    public interface RowMaker {
        BusStats.TopicStats make(Topic<?> topic, long posted, long taken, long heard, long wanted, long handlerNanos);
    }

    /** An inbox's counters also add to those of its {@code bus}, which outlast it. */
    public TopicCounters(@Nullable TopicCounters bus) {
        this.bus = bus;
    }

    public void posted(int topic, int count) {
        add(topic, POSTED, count);
    }

    /** A message was {@code wanted} if it was heard by more than those who take everything. */
    public void taken(int topic, boolean heard, boolean wanted, long nanos) {
        add(topic, TAKEN, 1);
        if (heard) {
            add(topic, HEARD, 1);
            add(topic, NANOS, nanos);
            add(topic, WANTED, wanted ? 1 : 0);
        }
        if (bus != null) {
            bus.taken(topic, heard, wanted, nanos);
        }
    }

    /** Returns the topics that were posted or, for an inbox, taken; the costliest first. */
    public List<BusStats.TopicStats> snapshot(RowMaker maker) {
        List<BusStats.TopicStats> rows = new ArrayList<>();
        for (Schema<?> schema : Schemas.all()) {
            int index = schema.index();
            if (get(index, bus == null ? POSTED : TAKEN) > 0) {
                long heard = get(index, HEARD);
                long taken = get(index, TAKEN);
                long posted = (bus == null ? this : bus).get(index, POSTED);
                rows.add(maker.make(schema.topic(), posted, taken, heard, get(index, WANTED), get(index, NANOS)));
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
