package io.tickbus.internal.deliver;

import io.tickbus.internal.ring.Columns;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Slot;
import io.tickbus.internal.route.EntityTable;
import io.tickbus.internal.route.Roster;
import io.tickbus.internal.route.Route;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.route.Subscriber;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Takes like messages from the ring, one after another. Each call list has the runner that suits it, so the one choice that a
 * message needs is one jump. A runner keeps no state, and lists share it.
 */
public abstract class Runner {
    /** What a runner returns when the stretch is over. The reader knows how far it got. */
    protected static final long STOPPED = Long.MAX_VALUE;

    private static final AtomicInteger SITES = new AtomicInteger();

    /** Takes any message and, unless that goes the careful way, those like it. */
    static final Runner GENERAL = new General();

    static final Runner UNWANTED = new Unwanted();
    static final Runner ENTITIES = new Entities();
    static final Runner WATCHED = new Watched();

    /** Its number in this JVM, by which a {@link Accelerator} may give it a call site of its own. */
    final int site = SITES.getAndIncrement();

    Runner() {}

    /**
     * Takes the published message in {@code first}, which is for {@code list} and of the sort that this runner
     * {@linkplain ListRunner#takes takes}; and then as many like it as it cares to.
     *
     * @return the last sequence taken, or {@link #STOPPED}
     */
    public abstract long run(CallList list, BatchHandler batch, Slot first, long sequence);

    /**
     * Takes the messages of a run from {@code start} to {@code end}, which are for {@code list}, as {@link #run} does.
     * They do not wrap, and the run's first slot may have been given back. This one serves any list and any plan.
     */
    public long runDense(CallList list, BatchHandler batch, int header, long topicId, long start, long end) {
        Columns run = batch.columns();
        for (long sequence = start; sequence <= end; sequence++) {
            if (!batch.take(run, header, topicId, sequence)) {
                return STOPPED;
            }
            batch.delivery.deliver(list);
            if (batch.unlessFailed(sequence) == STOPPED) {
                return STOPPED;
            }
        }
        return end;
    }

    private static final class General extends Runner {
        @Override
        public long run(CallList list, BatchHandler batch, Slot first, long sequence) {
            int header = first.header();
            boolean fast = batch.plan.way == Plan.Way.FAST || batch.plan.spares(list);
            if (Header.isRun(header)) {
                long end = list == CallList.UNLISTED ? sequence : batch.endOfRun(first, sequence);
                long topicId = first.topicId();
                // Only an inbox that has closed can have read the three from a slot that was used again.
                return batch.isCurrent()
                        ? (fast ? list.runner : this)
                                .runDense(list, batch, header & ~Header.RUN, topicId, sequence, end)
                        : STOPPED;
            }
            if (list.runner == UNWANTED && fast && Header.mayBePassed(header)) {
                return UNWANTED.run(list, batch, first, sequence);
            }
            boolean goesOn = batch.plan.way != Plan.Way.CAREFUL && list != CallList.UNLISTED;
            long taken = sequence - 1;
            for (Slot slot = first; slot != null; slot = goesOn ? batch.nextLike(header, taken + 1) : null) {
                if (!batch.takeWhole(slot, ++taken)) {
                    return STOPPED;
                }
                if (!batch.message.isEmpty()) {
                    batch.delivery.deliver(list);
                    batch.message.clear();
                }
                if (batch.unlessFailed(taken) == STOPPED) {
                    return STOPPED;
                }
            }
            return taken;
        }
    }

    /** Takes any message of a plain list but a forget or a run, while one turn looks on. */
    private static final class Watched extends Runner {
        @Override
        public long run(CallList list, BatchHandler batch, Slot first, long start) {
            Delivery delivery = batch.delivery;
            Turn onlooker = batch.plan.onlooker;
            int header = first.header();
            long sequence = start;
            for (Slot slot = first; slot != null; slot = batch.nextLike(header, ++sequence)) {
                if (onlooker == null || !batch.takeWhole(slot, sequence)) {
                    return STOPPED;
                }
                if (delivery.beginWatched(onlooker)) {
                    list.caller.call(list, delivery, delivery.message);
                }
                onlooker.end(delivery);
                delivery.message.clear();
                if (batch.unlessFailed(sequence) == STOPPED) {
                    return STOPPED;
                }
            }
            return sequence - 1;
        }
    }

    /** Passes over messages that nobody here wants, by their headers. */
    private static final class Unwanted extends Runner {
        @Override
        public long run(CallList list, BatchHandler batch, Slot first, long sequence) {
            Slot[] slots = batch.slots;
            long last = batch.last;
            @Nullable Route[] table = batch.routes.table();
            long passed = sequence;
            for (; passed < last; passed++) {
                Slot slot = BatchHandler.published(slots, passed + 1);
                if (slot == null || !Header.mayBePassed(slot.header()) || Routes.own(table, slot.header()) != null) {
                    break;
                }
            }
            // After the stamps, so a subscription that was made before any of these posts is seen.
            return batch.pass(passed) ? passed : STOPPED;
        }

        @Override
        public long runDense(CallList list, BatchHandler batch, int header, long topicId, long start, long end) {
            return batch.pass(end) ? end : STOPPED;
        }
    }

    /** Delivers a topic that only entities subscribe to. */
    private static final class Entities extends Runner {
        @Override
        public long run(CallList list, BatchHandler batch, Slot first, long start) {
            int header = first.header();
            if ((header & Header.TARGETED) == 0) {
                return batch.pass(start) ? start : STOPPED;
            }
            Delivery delivery = batch.delivery;
            @Nullable Roster[] entries = batch.routes.entities.entries();
            int topic = Header.topicIndex(header);
            long sequence = start;
            for (Slot slot = first; slot != null; slot = batch.nextLike(header, ++sequence)) {
                if (entries.length >= EntityTable.LARGE) {
                    batch.prefetch(sequence);
                }
                Roster roster = EntityTable.find(entries, topic, slot.target());
                if (!batch.take(slot, sequence)) {
                    return STOPPED;
                }
                if (!call(roster, delivery)) {
                    return batch.unlessFailed(sequence);
                }
            }
            return sequence - 1;
        }

        @Override
        public long runDense(CallList list, BatchHandler batch, int header, long topicId, long start, long end) {
            if ((header & Header.TARGETED) == 0) {
                return batch.pass(end) ? end : STOPPED;
            }
            Delivery delivery = batch.delivery;
            @Nullable Roster[] entries = batch.routes.entities.entries();
            int topic = Header.topicIndex(header);
            Columns run = batch.columns();
            for (long sequence = start; sequence <= end; sequence++) {
                if (entries.length >= EntityTable.LARGE) {
                    batch.prefetch(run, topic, sequence, end);
                }
                Roster roster = EntityTable.find(entries, topic, run.target(sequence));
                if (!batch.take(run, header, topicId, sequence)) {
                    return STOPPED;
                }
                if (!call(roster, delivery)) {
                    return batch.unlessFailed(sequence);
                }
            }
            return end;
        }

        /** Returns false if that took the careful way, or a handler failed. */
        private static boolean call(@Nullable Roster roster, Delivery delivery) {
            return roster == null
                    || (roster instanceof Subscriber only ? delivery.callOnly(only) : delivery.handOver(null));
        }
    }
}
