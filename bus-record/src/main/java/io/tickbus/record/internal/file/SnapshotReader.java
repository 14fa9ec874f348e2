package io.tickbus.record.internal.file;

import io.tickbus.Bus;
import io.tickbus.Message;
import io.tickbus.Timeline;
import io.tickbus.internal.spi.SavedTimeline;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads and checks a whole snapshot, and changes nothing on the bus. */
public final class SnapshotReader {
    private static final int MAX_NAMES = 10;

    private final Bus bus;
    private final List<Timeline> given;
    private final EntryReader entries;
    private final ObjectCodec objects = new ObjectCodec(Format.MAX_OBJECT_BYTES);
    private final List<Message<?>> retained = new ArrayList<>();
    private final List<SavedTimeline> timelines = new ArrayList<>();
    private final Set<String> unknownTopics = new TreeSet<>();
    private long passedOver;

    public SnapshotReader(InputStream stream, Bus bus, List<Timeline> given) throws IOException {
        this.bus = bus;
        this.given = given;
        entries = new EntryReader(Format.SNAPSHOT, new BlockReader(Format.SNAPSHOT, stream));
        for (int entry = entries.next(); entry != Entry.END; entry = entries.next()) {
            switch (entry) {
                case Entry.INITIAL -> readRetained();
                case Entry.TIMELINE -> readTimeline();
                default -> readTimer();
            }
        }
        if (entries.damage() != null) {
            throw new CodecException("it is damaged: " + entries.damage());
        } else if (timelines.size() < given.size()) {
            throw otherTimelines(String.valueOf(timelines.size()));
        }
    }

    private void readRetained() throws CodecException {
        if (!entries.row().isRetained()) {
            throw new CodecException("a retained value lacks its mark");
        }
        Message<?> value = message();
        if (value != null) {
            retained.add(value);
        }
    }

    private void readTimeline() throws CodecException {
        if (timelines.size() == given.size()) {
            throw otherTimelines("more than " + given.size());
        } else if (entries.argument() < 0) {
            throw new CodecException("a timeline's time is " + entries.argument());
        }
        timelines.add(new SavedTimeline(given.get(timelines.size()), entries.argument(), new ArrayList<>()));
    }

    private void readTimer() throws CodecException {
        if (timelines.isEmpty()) {
            throw new CodecException("a timer comes before any timeline");
        }
        SavedTimeline timeline = timelines.get(timelines.size() - 1);
        long remaining = entries.argument(1);
        long period = entries.argument(2);
        if (remaining < 0 || remaining > Long.MAX_VALUE - timeline.now() || period < 0) {
            throw new CodecException(
                    "a timer is due in " + remaining + " ticks from " + timeline.now() + ", with period " + period);
        }
        Message<?> message = message();
        if (message != null) {
            timeline.timers().add(new SavedTimeline.SavedTimer(entries.argument(), message, remaining, period));
        }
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
