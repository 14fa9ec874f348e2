package io.tickbus.internal.deliver;

import com.lmax.disruptor.Sequence;
import io.tickbus.internal.monitor.Failures;
import io.tickbus.internal.ring.Columns;
import io.tickbus.internal.ring.Header;
import io.tickbus.internal.ring.Reader;
import io.tickbus.internal.ring.Ring;
import io.tickbus.internal.ring.Slot;
import io.tickbus.internal.route.EntityTable;
import io.tickbus.internal.route.Route;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.schema.Envelope;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An inbox's batch handler: it filters a stretch of one ring by topic and target, at one version of the routes, and has
 * the runners call the handlers. The steps that the runners share are here too.
 *
 * <p>Each message is copied and its slot given back before any handler runs, so that follow-ups find room. An inbox that
 * closes steps the version before it lets go of its slots, so a copy that may be torn is thrown away.
 */
public final class BatchHandler {
    private static final Slot[] NO_SLOTS = {};

    public final Delivery delivery;
    public final Envelope<Object> message;

    public final Routes routes;
    /** The reader's, for a loop that keeps it in a register. Setting it gives back slots that are not unusual. */
    public final Sequence position;

    final Plan plan;
    Slot[] slots = NO_SLOTS;
    long last;

    private final Reader reader;
    private final Failures failures;
    private final Accelerator accelerator;
    private final int[] places = new int[EntityTable.LOOK_AHEAD];
    private @Nullable Ring ring;
    private long version;
    private long prefetchedTo = Long.MIN_VALUE;

    public BatchHandler(Reader reader, Delivery delivery) {
        this.reader = reader;
        position = reader.position;
        this.delivery = delivery;
        message = delivery.message;
        routes = delivery.lists.routes;
        plan = delivery.plan;
        failures = delivery.failures;
        accelerator = delivery.lists.accelerator;
    }

    /**
     * Takes the messages from {@code first} to {@code last}, by a plan that is up to {@code version}. It stops early at
     * one that is not published, after a failure, and when the routes are no longer at that version.
     *
     * <p>The processor cannot predict which runner comes next. So the next message's is looked up before this one's is
     * called, and those loads are done by the time that it has recovered.
     */
    public void onBatch(Ring holder, long first, long last, long version) {
        begin(holder, last, version);
        Slot[] slots = this.slots;
        @Nullable Route[] table = routes.table();
        Accelerator sites = accelerator;
        boolean fast = plan.way == Plan.Way.FAST;
        boolean withEverything = plan.withEverything;
        long taken = first - 1;
        while (taken < last) {
            Slot slot = holder.published(taken + 1);
            if (slot == null) {
                break;
            }
            CallList list = CallList.of(table, slot.header(), withEverything);
            Runner runner = fast ? list.runnerFor(slot.header()) : plan.runnerFor(list, slot.header());
            int site = runner.site;
            for (long sequence = taken + 1; ; sequence++) {
                Slot next = sequence < last ? published(slots, sequence + 1) : null;
                int header = next == null ? Header.EMPTY : next.header();
                CallList nextList = CallList.of(table, header, withEverything);
                Runner nextRunner = fast ? nextList.runnerFor(header) : plan.runnerFor(nextList, header);
                int nextSite = nextRunner.site;
                taken = sites.run(site, runner, list, this, slot, sequence);
                if (taken != sequence || next == null) {
                    break;
                }
                slot = next;
                list = nextList;
                runner = nextRunner;
                site = nextSite;
            }
        }
        message.clear();
    }

    private void begin(Ring holder, long last, long version) {
        if (ring != holder) {
            slots = holder.slots();
            ring = holder;
        }
        this.last = last;
        this.version = version;
        delivery.version = version;
    }

    /** Follows a drain's last message. The next stretch, which would replace an outgrown ring, may never come. */
    public void endDrain() {
        message.clear();
        if (ring != null && ring.isSealed()) {
            ring = null;
            slots = NO_SLOTS;
        }
    }

    static @Nullable Slot published(Slot[] slots, long sequence) {
        Slot slot = slots[(int) sequence & (slots.length - 1)];
        return slot.isPublishedAcquire(sequence) ? slot : null;
    }

    /** Returns the slot of {@code sequence} if it is in the stretch, is published and has this very header. */
    public @Nullable Slot nextLike(int header, long sequence) {
        Slot slot = sequence <= last ? published(slots, sequence) : null;
        return slot != null && slot.header() == header ? slot : null;
    }

    /**
     * Takes a message that is not unusual, unless the routes have changed. The fences come before {@link #message} is
     * filled, so that the JIT can hand the fields to an inlined handler in registers.
     */
    public boolean take(Slot slot, long sequence) {
        return take(slot.header(), slot.topicId(), slot.target(), slot.word0(), slot.word1(), sequence);
    }

    /** As {@link #take}, for a message of a run. */
    public boolean take(Columns run, int header, long topicId, long sequence) {
        return take(header, topicId, run.target(sequence), run.word0(sequence), run.word1(sequence), sequence);
    }

    private boolean take(int header, long topicId, long target, long word0, long word1, long sequence) {
        if (!pass(sequence)) {
            return false;
        }
        message.putHead(header, topicId, target, word0, word1);
        return true;
    }

    /** Returns how far a run can be taken in one go. */
    long endOfRun(Slot slot, long sequence) {
        return columns().unwrappedEnd(sequence, Math.min(slot.endOfRun(), last));
    }

    /** Returns the messages of this ring's runs. */
    public Columns columns() {
        return Objects.requireNonNull(ring).columns();
    }

    /**
     * As {@link #take}, for a message that is unusual only in having a value. It returns that, or null if the routes have
     * changed. It leaves the value out of {@link #message}, since storing it there costs a collector's barrier.
     */
    public @Nullable Object takeValue(Slot slot, long sequence) {
        message.copyHeadFrom(slot);
        Object value = Objects.requireNonNull(ring).valueAt(sequence);
        if (!isCurrent()) {
            return null;
        }
        reader.passRelease(sequence, Header.WITH_OBJECTS);
        return value;
    }

    /** Gives back the slots up to {@code sequence}, none of them unusual, unless the routes have changed. */
    boolean pass(long sequence) {
        if (!isCurrent()) {
            return false;
        }
        reader.passRelease(sequence);
        return true;
    }

    /** Takes any message, or an empty slot, unless the routes have changed. */
    public boolean takeWhole(Slot slot, long sequence) {
        int header = message.copyHeadFrom(slot);
        Objects.requireNonNull(ring).readRest(sequence, message);
        if (!isCurrent()) {
            return false;
        }
        reader.passRelease(sequence, header);
        return true;
    }

    boolean isCurrent() {
        return routes.isStillAt(version);
    }

    public long unlessFailed(long sequence) {
        return failures.unreported == null ? sequence : Runner.STOPPED;
    }

    void prefetch(long sequence) {
        if (sequence > prefetchedTo) {
            int count = (int) Math.min(places.length, last - sequence + 1);
            routes.entities.prefetch(slots, sequence, count, places);
            prefetchedTo = sequence + count - 1;
        }
    }

    void prefetch(Columns run, int topicIndex, long sequence, long end) {
        if (sequence > prefetchedTo) {
            int count = (int) Math.min(places.length, end - sequence + 1);
            routes.entities.prefetch(run, topicIndex, sequence, count, places);
            prefetchedTo = sequence + count - 1;
        }
    }
}
