package io.tickbus.record;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.Draft;
import io.tickbus.Publisher;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Internals;
import io.tickbus.record.internal.file.Checkpoint;
import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.Format;
import io.tickbus.record.internal.file.Marks;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.file.RetainedState;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A recorded file, to be played to any bus: to feed a viewer, or to test one subsystem. It is for one thread at a time,
 * and holds one block of the file in memory.
 *
 * <p>Fields and enum constants match by name. One that has been added since reads as zero, and one that has been
 * removed is passed over. So are messages of topics that this JVM has not {@linkplain Topic#declare declared}.
 */
public final class Recording implements AutoCloseable {
    private final RecordingFile file;
    private final Row row;
    private final ObjectCodec objects;

    /** The topics on which values have been retained since the last seek, and those that a seek has yet to forget. */
    private final Set<String> retainedTopics = new LinkedHashSet<>();

    private final Deque<String> staleTopics = new ArrayDeque<>();
    private Deque<Row> retainedValues = new ArrayDeque<>();
    private boolean sought;
    /** The post of the row last read threw. */
    private boolean rowIsOwed;

    private long passedOver;
    private boolean closed;

    private Recording(RecordingFile file, Codecs codecs) {
        this.file = file;
        row = file.entries().row();
        objects = new ObjectCodec(file.version(), codecs, Format.MAX_OBJECT_BYTES);
        objects.warmUp(Topic.all());
    }

    /**
     * Opens a file, and reads through it once. One that is cut or damaged gives the frames before the damage.
     *
     * @throws IOException if it is not a recording, is of a newer format, is malformed or past a limit, is damaged from
     *     its very start, or if the type of a field has changed since
     */
    public static Recording open(Path file) throws IOException {
        return open(file, Codecs.builder().build());
    }

    /** As {@link #open(Path)}, with rules for objects. {@link #playFrame} resolves the stand-ins. */
    public static Recording open(Path file, Codecs codecs) throws IOException {
        Objects.requireNonNull(codecs, "codecs");
        return new Recording(RecordingFile.open(file), codecs);
    }

    /** Returns the number of the first frame, which is 0 unless {@link Recorder.Builder#keepLast} has cut some off. */
    @CheckReturnValue
    public long firstFrame() {
        return file.firstFrame();
    }

    /** Returns the frames that a replay can {@linkplain Replay.Builder#from start from}, in order, each once. */
    @CheckReturnValue
    public List<Long> checkpoints() {
        return file.checkpoints().stream().map(Checkpoint::frame).distinct().toList();
    }

    /** Returns the number that follows the last frame's. That frame may be one in which the game hung or exited. */
    @CheckReturnValue
    public long frames() {
        return file.frames();
    }

    /** Tells whether the recorder was closed in good order, and the file has come to no harm since. */
    @CheckReturnValue
    public boolean isComplete() {
        return file.damage() == null;
    }

    /** Returns the recorder's {@linkplain Recorder.Builder#note notes}, in the order given. */
    @CheckReturnValue
    public Map<String, String> notes() {
        return file.setup().notes();
    }

    /** Returns how many messages {@link #playFrame} has passed over, as gaps or for want of their topic or value. */
    @CheckReturnValue
    public long passedOver() {
        return passedOver;
    }

    /**
     * Makes {@code frame}, from {@link #firstFrame} to {@link #frames}, the next to be played. The next {@link #playFrame} first forgets
     * the topics on which this has retained values, and posts the retained values as of that frame, oldest first. A
     * seek reads those earlier blocks in which a retained value changes.
     */
    public void seek(long frame) throws IOException {
        checkOpen();
        if (frame < firstFrame() || frame > frames()) {
            String why =
                    frame < 0 || frame > frames() ? "is not in this recording" : "has been trimmed off this recording";
            throw new IllegalArgumentException(
                    "frame " + frame + " " + why + "; pass " + firstFrame() + " to " + frames());
        }
        rowIsOwed = false;
        RetainedState state = new RetainedState();
        try {
            file.seek(frame, state);
        } catch (IOException failure) {
            throw file.unreadable(failure);
        }
        retainedValues = state.oldestFirst();
        staleTopics.addAll(retainedTopics);
        retainedTopics.clear();
        sought = true;
    }

    /**
     * Posts the next frame's messages, with their retain marks and origins. Primitives and enums make no garbage. If a
     * post throws, as on a full bus, the next call goes on with that message.
     *
     * @return false if no frame was left
     * @throws IOException if an object cannot be read as its declared type
     */
    public boolean playFrame(Publisher publisher) throws IOException {
        Objects.requireNonNull(publisher, "publisher");
        checkOpen();
        try {
            catchUp(publisher);
            for (int entry = rowIsOwed ? Entry.MESSAGE : file.next(); !Entry.endsFrame(entry); entry = file.next()) {
                if (entry == Entry.MESSAGE || (entry == Entry.INITIAL && sought)) {
                    rowIsOwed = true;
                    post(row, publisher);
                    rowIsOwed = false;
                } else if (entry == Entry.GAP) {
                    passedOver++;
                } else if (entry == Entry.END) {
                    return false;
                }
            }
            return true;
        } catch (IOException failure) {
            throw file.unreadable(failure);
        }
    }

    private void catchUp(Publisher publisher) throws IOException {
        for (; !staleTopics.isEmpty(); staleTopics.remove()) {
            Topic<?> topic = Topic.find(staleTopics.element()).orElseThrow();
            Internals.get().asForget(publisher.begin(topic)).post();
        }
        for (; !retainedValues.isEmpty(); retainedValues.remove()) {
            post(retainedValues.element(), publisher);
        }
    }

    private void post(Row message, Publisher publisher) throws IOException {
        Draft<?> draft = Marks.draft(message, publisher, objects);
        if (draft == null) {
            passedOver++;
            return;
        }
        draft.post();
        if (message.isRetained()) {
            retainedTopics.add(message.schema().name());
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("this recording is closed; open it again");
        }
    }

    /** Closes the file. */
    @Override
    public void close() throws IOException {
        closed = true;
        file.close();
    }
}
