package io.tickbus.aeron.internal.session;

import static io.tickbus.aeron.internal.session.Home.CORE;

import io.tickbus.BusClosedException;
import io.tickbus.Draft;
import io.tickbus.Topic;
import io.tickbus.record.internal.rows.Binding;
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.Row;
import io.tickbus.record.internal.rows.RowReader;
import io.tickbus.record.internal.rows.Tag;
import io.tickbus.record.internal.rows.Unresolved;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Posts one peer's messages to the bus, as fast as the bus has room. When it has none this stops in the middle of a
 * frame, no further frame is read, and Aeron's flow control holds the peer back.
 */
final class RowsIn {
    private static final byte[] NO_BYTES = {};
    /** A peer's forget of a filtered topic is a search, and it then waits so many times as long as that took. */
    private static final int REST_FACTOR = 8;
    /** How long a listener's peer waits after a row that led to a report, so that those hold up no other peer. */
    private static final long REST_AFTER_REPORT = TimeUnit.MILLISECONDS.toNanos(1);

    private final Home home;
    private final Seat seat;
    private final OwnValues own;
    private final ObjectCodec objects;
    private final Arrivals arrivals;
    private final Chores chores;
    private final Pieces pieces;
    private final RowReader reader = new RowReader(Frame.MAX_OBJECT);
    private final ByteReader frame = new ByteReader();
    private @Nullable Binding lastBinding;
    private @Nullable Entrance<?> lastEntrance;
    /** The last binding whose plain rows leave nothing to decide. */
    private @Nullable Binding plain;
    /** Whether the rows are still the values that the peer had retained before it joined. */
    private boolean catchingUp = true;
    /** Whether the frame is a {@code RETURNED}. */
    private boolean returned;
    /** Whether the reader's row is a forget that waits for those before it to be on the bus. */
    private boolean forgetWaits;

    private long restUntil = System.nanoTime();
    private boolean resting;

    RowsIn(Home home, Seat seat, OwnValues own) {
        this.home = home;
        this.seat = seat;
        this.own = own;
        objects = home.objects(seat.peer.version());
        arrivals = new Arrivals(home, seat);
        chores = new Chores(home, arrivals);
        pieces = new Pieces(home);
        seat.flushBy(arrivals::flush);
        if (!home.listens()) {
            forgetEarlierValues();
        }
    }

    /** The listener may have forgotten some while the two were apart, or have restarted, even under another name. */
    private void forgetEarlierValues() {
        home.listeners.add(seat.name);
        home.settings.receive().topics().forEach(topic -> chores.forgetValuesOf(home.listeners, topic));
        chores.add(() -> home.listeners.retainAll(Set.of(seat.name)));
    }

    /**
     * Takes the rest of a frame if it is of a type that belongs to the rows, and tells whether it is. Its bytes must stay
     * as they are until {@link #post} has returned true.
     */
    boolean take(int type, ByteReader rest) throws CodecException {
        boolean isNewer = seat.peer.version() > Hello.FORM;
        if (type == Frame.ROWS || (type == Frame.RETURNED && isNewer && catchingUp && !home.listens())) {
            home.counters.bytesReceived.addAndGet(1 + rest.remaining());
            returned = type == Frame.RETURNED;
            pieces.finish(rest, frame);
        } else if (type == Frame.PIECE && isNewer) {
            home.counters.bytesReceived.addAndGet(1 + rest.remaining());
            pieces.add(rest);
        } else if (type == Frame.CAUGHT_UP && isNewer && catchingUp && !pieces.isCollecting()) {
            catchingUp = false;
            own.close(chores, arrivals);
        } else {
            return false;
        }
        return true;
    }

    /** Posts what the bus has room for, and tells whether that was all. */
    boolean post() throws CodecException {
        try {
            return postAll() && pieces.hasRoom();
        } catch (BusClosedException closed) {
            return false; // no fault of the peer, which is still owed what was posted here
        }
    }

    private boolean postAll() throws CodecException {
        while (arrivals.count() > 0 || frame.remaining() > 0 || forgetWaits || !chores.isEmpty()) {
            if (resting && System.nanoTime() - restUntil < 0) {
                return false;
            }
            resting = false;
            long room = seat.kick() == null ? arrivals.room() : 0;
            if (arrivals.count() == 0) {
                fill(room);
            }
            if (room <= 0 || !arrivals.flush()) {
                return false;
            }
        }
        return true;
    }

    private void fill(long room) throws CodecException {
        while (arrivals.count() < room && !chores.isEmpty()) {
            chores.doNext();
        }
        if (forgetWaits && arrivals.count() < room) {
            forgetWaits = false;
            forgetItsOwn(reader.row());
            return;
        }
        while (arrivals.count() < room && !forgetWaits && !resting) {
            int tag = reader.next(frame);
            if (tag == Tag.END) {
                break;
            }
            if (tag != Tag.ROW) {
                throw new CodecException("tag " + tag + " has no meaning among rows");
            }
            take(reader.row());
        }
        if (frame.remaining() == 0) {
            frame.wrap(NO_BYTES, 0, 0);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void take(Row row) throws CodecException {
        Binding binding = row.definition().bind();
        if (binding != null && binding == plain && !row.isRetained() && !row.isForget()) {
            arrivals.add(Objects.requireNonNull(binding.draft(row, arrivals.batch, objects)));
        } else {
            takeWithCare(row, binding);
        }
    }

    private void takeWithCare(Row row, @Nullable Binding binding) throws CodecException {
        Entrance<?> entrance = entranceOf(row, binding);
        if (!catchingUp && entrance.isPlain()) {
            plain = binding;
        }
        if (catchingUp && !row.isRetained()) {
            if (seat.peer.version() > Hello.FORM) {
                throw new CodecException("a row among the first retained values is not one");
            }
            catchingUp = false;
        }
        if (!row.isForget()) {
            if (!returned || own.takesBack(entrance.topic, row)) {
                add(row, Objects.requireNonNull(binding), entrance);
            }
        } else if (entrance.isFiltered()) {
            forgetWaits = true;
        } else {
            arrivals.add(arrivals.beginForget(entrance.topic, row.hasTarget(), row.target()));
        }
    }

    private void add(Row row, Binding binding, Entrance<?> entrance) throws CodecException {
        if (entrance.isFiltered() && seat.kick() != null) {
            return; // a filter that has kicked the peer hears no more of it
        }
        int reports = home.reports;
        try {
            Draft<?> read = binding.draft(row, arrivals.batch, objects);
            Draft<?> draft = read == null ? null : entrance.admit(read, row.isRetained(), seat.name, arrivals.batch);
            if (draft != null) {
                arrivals.add(draft);
            }
        } catch (Unresolved unknownHere) {
            home.report(unknownHere); // the game's own function has said no, as a filter might
        } catch (CodecException unpostable) {
            if (!catchingUp) {
                throw unpostable;
            }
            home.unreadable.passOver(seat.peer, entrance.topic, unpostable);
        }
        if (home.reports != reports && home.listens()) {
            restUntil(System.nanoTime() + REST_AFTER_REPORT);
        }
    }

    private void restUntil(long time) {
        restUntil = time;
        resting = true;
    }

    private void forgetItsOwn(Row forget) throws CodecException {
        Topic<?> topic = home.entranceOf(forget.schema()).topic;
        if (!forget.hasTarget()) {
            long start = System.nanoTime();
            chores.forgetValuesOf(Set.of(seat.name), topic);
            restUntil(start + REST_FACTOR * (System.nanoTime() - start));
        } else if (CORE.isRetainedFrom(home.bus, topic, forget.target(), seat.name)) {
            arrivals.add(arrivals.beginForget(topic, true, forget.target()));
        }
    }

    /** A topic that is received is declared, so it has a binding. */
    @SuppressWarnings("ReferenceEquality")
    private Entrance<?> entranceOf(Row row, @Nullable Binding binding) throws CodecException {
        if (binding != lastBinding || lastEntrance == null) {
            lastEntrance = home.entranceOf(row.schema());
            lastBinding = binding;
        }
        return lastEntrance;
    }
}
