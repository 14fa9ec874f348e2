package io.tickbus.record;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Internals;
import io.tickbus.internal.spi.SavedTimeline;
import io.tickbus.record.internal.file.InCheckpoint;
import io.tickbus.record.internal.file.QueuedValues;
import io.tickbus.record.internal.file.SnapshotReader;
import io.tickbus.record.internal.file.SnapshotWriter;
import io.tickbus.record.internal.rows.CodecException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongUnaryOperator;

/**
 * The bus's part of a saved game: its retained values, and each timeline's time and timers. Messages that wait in an
 * inbox are no part of it, so save between frames, after a {@link Bus#settle}. Neither call closes its stream.
 *
 * <p>Inside a {@linkplain Recorder#checkpoint checkpoint} it needs no settle, and does more, so that the game goes on
 * exactly as it did: it holds the retained values as of the recorded inbox's place, and the timers keep their IDs, as
 * do those that come next. That takes a call on the saver's or the loader's own thread.
 */
public final class Snapshot {
    private Snapshot() {}

    /**
     * Writes a snapshot, and flushes the stream.
     *
     * @throws IOException if the stream does, or, with nothing written, if an object cannot be encoded
     */
    public static void write(OutputStream out, Bus bus, Timeline... timelines) throws IOException {
        write(out, Codecs.builder().build(), bus, timelines);
    }

    /** As {@link #write(OutputStream, Bus, Timeline...)}, with rules for objects. */
    public static void write(OutputStream out, Codecs codecs, Bus bus, Timeline... timelines) throws IOException {
        Objects.requireNonNull(out, "out");
        Objects.requireNonNull(codecs, "codecs");
        Internals internals = Internals.get();
        InCheckpoint checkpoint = InCheckpoint.on(Objects.requireNonNull(bus, "bus"));
        List<SavedTimeline> saved = distinct(timelines).stream()
                .map(timeline -> internals.save(timeline, checkpoint != null))
                .toList();
        List<Message<?>> latest = internals.retained(bus);
        List<Message<?>> values = checkpoint == null ? latest : retainedAt(checkpoint.inbox, latest);
        QueuedValues queued = checkpoint == null ? QueuedValues.NONE : QueuedValues.between(values, latest);
        SnapshotWriter.write(out, codecs, values, queued, saved);
        out.flush();
    }

    /** An inbox has a place only among the topics that it takes, so the others count as they are now. */
    private static List<Message<?>> retainedAt(Inbox inbox, List<Message<?>> latest) {
        Internals internals = Internals.get();
        List<Message<?>> values = new ArrayList<>(internals.retainedAt(inbox));
        latest.stream().filter(value -> !internals.takes(inbox, value.topic())).forEach(values::add);
        return values;
    }

    /**
     * Replaces all the retained values, and the time and timers of the timelines, or if it throws changes nothing.
     * The values are posted, even more of them than {@code maxCapacity}, so plain subscribers get them too. It reads
     * only the snapshot's own bytes, so that can sit inside a larger file.
     *
     * <p>Fields match by name, as in a {@link Recording}. The values and timers of topics that this JVM has not
     * {@linkplain Topic#declare declared} are left out, with a warning in the log.
     *
     * @param timelines as many as were written, in the same order
     * @return a function from the ID that a timer had to the one that it has now. Any other ID gives 0, which is no timer.
     *     Inside a checkpoint, every ID gives itself
     * @throws IOException if the bytes are not a whole snapshot of that many timelines, or a field's type has changed
     */
    public static LongUnaryOperator read(InputStream in, Bus bus, Timeline... timelines) throws IOException {
        return read(in, Codecs.builder().build(), bus, timelines);
    }

    /** As {@link #read(InputStream, Bus, Timeline...)}, with rules for objects. It resolves the stand-ins during the call. */
    public static LongUnaryOperator read(InputStream in, Codecs codecs, Bus bus, Timeline... timelines)
            throws IOException {
        Objects.requireNonNull(in, "in");
        Objects.requireNonNull(codecs, "codecs");
        InCheckpoint checkpoint = InCheckpoint.on(Objects.requireNonNull(bus, "bus"));
        boolean inCheckpoint = checkpoint != null;
        SnapshotReader snapshot;
        try {
            snapshot = new SnapshotReader(in, codecs, bus, distinct(timelines), inCheckpoint);
        } catch (CodecException refused) {
            throw new IOException("cannot read the snapshot: " + refused.getMessage(), refused);
        }
        long[][] newIds = Internals.get().restore(bus, snapshot.retained(), snapshot.timelines());
        if (checkpoint != null) {
            checkpoint.snapshot = snapshot;
        }
        if (snapshot.passedOver() > 0) {
            System.getLogger("io.tickbus")
                    .log(
                            System.Logger.Level.WARNING,
                            "a snapshot was read without " + snapshot.passedOver() + " values and timers, of topics "
                                    + snapshot.unknownTopics()
                                    + "; if the game still has them, declare them first, with Topic.declare(holder), or Topic.family(type) for event classes");
        }
        boolean keptIds = inCheckpoint && snapshot.timelines().stream().allMatch(saved -> saved.numbering() != null);
        return keptIds ? LongUnaryOperator.identity() : byOldId(snapshot.timelines(), newIds);
    }

    private static LongUnaryOperator byOldId(List<SavedTimeline> timelines, long[][] newIds) {
        Map<Long, Long> ids = new HashMap<>();
        for (int timeline = 0; timeline < newIds.length; timeline++) {
            for (int timer = 0; timer < newIds[timeline].length; timer++) {
                ids.put(timelines.get(timeline).timers().get(timer).id(), newIds[timeline][timer]);
            }
        }
        return old -> ids.getOrDefault(old, 0L);
    }

    private static List<Timeline> distinct(Timeline... timelines) {
        List<Timeline> all = List.of(timelines);
        if (Set.copyOf(all).size() < all.size()) {
            throw new IllegalArgumentException("a timeline is given twice; pass each once");
        }
        return all;
    }
}
