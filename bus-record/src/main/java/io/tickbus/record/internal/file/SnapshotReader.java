package io.tickbus.record.internal.file;

import io.tickbus.Bus;
import io.tickbus.Message;
import io.tickbus.Timeline;
import io.tickbus.internal.spi.SavedTimeline;
import io.tickbus.internal.spi.SavedTimeline.Numbering;
import io.tickbus.internal.spi.SavedTimeline.SavedTimer;
import io.tickbus.record.Codecs;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.Row;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads and checks a whole snapshot, and changes nothing on the bus. */
public final class SnapshotReader {
    private static final int MAX_NAMES = 10;
    /** The low bits of a timer's ID, which are its place in a pool. */
    private static final int PLACE_BITS = 22;

    private final Bus bus;
    private final List<Timeline> given;
    private final SnapshotEntries entries;
    private final ObjectCodec objects;
    private final boolean keepsIds;
    private final List<Message<?>> retained = new ArrayList<>();
    /** The values by their places, with null for one that is passed over or gone. */
    private final List<@Nullable Message<?>> latest = new ArrayList<>();
    /** They stay rows until they are needed, since their stand-ins may be of entities that do not exist yet. */
    private final List<Row> queued = new ArrayList<>();

    private final List<SavedTimeline> timelines = new ArrayList<>();
    private final Set<String> unknownTopics = new TreeSet<>();
    private long passedOver;

    /** With {@code keepsIds}, a timeline that was saved with its numbering is given with it. */
    public SnapshotReader(InputStream stream, Codecs codecs, Bus bus, List<Timeline> given, boolean keepsIds)
            throws IOException {
        this.bus = bus;
        this.given = given;
        this.keepsIds = keepsIds;
        entries = new SnapshotEntries(stream);
        objects = new ObjectCodec(entries.version(), codecs, Format.MAX_OBJECT_BYTES);
        for (int entry = entries.next(); entry != SnapshotEntries.END; ) {
            entry = entry == SnapshotEntries.TIMELINE ? readTimeline() : readRetained(entry);
        }
        if (timelines.size() < given.size()) {
            throw otherTimelines(String.valueOf(timelines.size()));
        }
    }

    /** This and {@link #readTimeline} return the entry after what they have read. */
    private int readRetained(int entry) throws IOException {
        switch (entry) {
            case SnapshotEntries.VALUE -> {
                Message<?> value = message();
                latest.add(value);
                if (value != null) {
                    retained.add(value);
                }
            }
            case SnapshotEntries.GONE -> {
                long place = entries.argument(0);
                if (place < 0 || place >= latest.size()) {
                    throw new CodecException("value " + place + " of " + latest.size() + " is said to be gone");
                }
                latest.set((int) place, null);
            }
            case SnapshotEntries.QUEUED -> queued.add(entries.row().copy());
            default -> throw new CodecException("an entry with tag " + entry + " is out of place");
        }
        return entries.next();
    }

    private int readTimeline() throws IOException {
        long now = entries.argument(0);
        if (timelines.size() == given.size()) {
            throw otherTimelines("more than " + given.size());
        } else if (now < 0) {
            throw new CodecException("a timeline's time is " + now);
        }
        Numbering numbering = null;
        int entry = entries.next();
        if (entry == SnapshotEntries.NUMBERING) {
            numbering = new Numbering(entries.argument(0), entries.argument(1), new ArrayList<>());
            for (entry = entries.next(); entry == SnapshotEntries.SPARE; entry = entries.next()) {
                numbering.spares().add(placeOf(entries.argument(0)));
            }
        }
        SavedTimeline timeline =
                new SavedTimeline(given.get(timelines.size()), now, new ArrayList<>(), keepsIds ? numbering : null);
        for (; entry == SnapshotEntries.TIMER; entry = entries.next()) {
            readTimer(timeline, numbering != null);
        }
        checkNumbering(timeline);
        timelines.add(timeline);
        return entry;
    }

    private void readTimer(SavedTimeline timeline, boolean mayBeOverdue) throws CodecException {
        long id = entries.argument(0);
        long remaining = entries.argument(1);
        long period = entries.argument(2);
        if (remaining < (mayBeOverdue ? -timeline.now() : 0)
                || remaining > Long.MAX_VALUE - timeline.now()
                || period < 0) {
            throw new CodecException(
                    "a timer is due in " + remaining + " ticks from " + timeline.now() + ", with period " + period);
        }
        Message<?> message = message();
        Numbering numbering = timeline.numbering();
        if (message != null) {
            timeline.timers()
                    .add(new SavedTimer(id, message, numbering == null ? Math.max(0, remaining) : remaining, period));
        } else if (numbering != null) {
            numbering.spares().add(placeOf(id));
        }
    }

    private static void checkNumbering(SavedTimeline timeline) throws CodecException {
        Numbering numbering = timeline.numbering();
        if (numbering == null) {
            return;
        } else if (numbering.owed() < 0 || numbering.owed() > Long.MAX_VALUE - timeline.now()) {
            throw new CodecException("a timeline at " + timeline.now() + " owes " + numbering.owed() + " ticks");
        }
        BitSet places = new BitSet();
        numbering.spares().forEach(places::set);
        timeline.timers().forEach(timer -> places.set(placeOf(timer.id())));
        int count = numbering.spares().size() + timeline.timers().size();
        if (places.nextClearBit(1) != count + 1) {
            throw new CodecException("a timeline's timers and spares do not have the places from 1 to " + count);
        }
    }

    private static int placeOf(long id) {
        return (int) id & ((1 << PLACE_BITS) - 1);
    }

    private @Nullable Message<?> message() throws CodecException {
        Message<?> message = Marks.message(entries.row(), bus, objects);
        if (message == null) {
            passedOver++;
            if (unknownTopics.size() < MAX_NAMES) {
                unknownTopics.add(Printable.quote(entries.row().schema().name()));
            }
        }
        return message;
    }

    private CodecException otherTimelines(String held) {
        return new CodecException("it holds " + held + " timelines, and " + given.size()
                + " were given; pass those that were passed to write, in the same order");
    }

    public List<Message<?>> retained() {
        return retained;
    }

    /** Returns the values as the {@linkplain QueuedValues queued messages} of a checkpoint left them. */
    List<Message<?>> latest() throws CodecException {
        List<@Nullable Message<?>> all = new ArrayList<>(latest);
        for (Row row : queued) {
            all.add(Marks.message(row, bus, objects));
        }
        List<Message<?>> values = new ArrayList<>();
        for (Message<?> value : all) {
            if (value != null) {
                values.add(value);
            }
        }
        return values;
    }

    public List<SavedTimeline> timelines() {
        return timelines;
    }

    /** Returns how many values and timers were left out. */
    public long passedOver() {
        return passedOver;
    }

    /** Returns the first few of their topics. */
    public Set<String> unknownTopics() {
        return unknownTopics;
    }
}
