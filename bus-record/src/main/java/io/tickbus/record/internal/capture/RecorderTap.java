package io.tickbus.record.internal.capture;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Internals;
import io.tickbus.internal.spi.Tap;
import io.tickbus.record.internal.file.Format;
import io.tickbus.record.internal.file.Setup;
import io.tickbus.record.internal.file.Spool;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Watches an inbox for a recorder, and keeps every failure of the recording away from the game. */
public final class RecorderTap implements Tap {
    private static final Internals INTERNALS = Internals.get();
    private static final long MIN_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A settle drains for as long as it waits. The first few empty drains keep it in step with its other inboxes. */
    private static final int MAX_EMPTY_PASSES = 16;

    private final Inbox inbox;
    private final String file;
    private final long patienceNanos;
    private final Spool spool;
    private final FrameWriter frames;
    private final AtomicReference<@Nullable IOException> failure = new AtomicReference<>();
    private volatile boolean recording = true;

    /** The thread that is in a frame. Another may read a stale value, but never itself. */
    private @Nullable Thread drainer;

    private boolean begun;
    private boolean settling;
    private int emptyPasses;

    /** A call on {@link FrameWriter}. One that captures nothing makes no garbage. */
    @FunctionalInterface
    private interface Step {
        void write(FrameWriter frames) throws IOException;
    }

    private RecorderTap(Inbox inbox, Setup setup, Path path, OutputStream stream) throws IOException {
        this.inbox = inbox;
        file = Printable.quote(path.toString());
        patienceNanos = Math.max(MIN_PATIENCE_NANOS, INTERNALS.closeTimeoutNanos(INTERNALS.busOf(inbox)));
        ObjectCodec objects = new ObjectCodec(Format.MAX_OBJECT_BYTES);
        objects.warmUp(Topic.all().stream()
                .filter(topic -> !setup.excluded().contains(topic.name()))
                .toList());
        spool = new Spool(stream, setup, "tickbus-recorder-" + inbox.name(), this::stop);
        frames = new FrameWriter(setup, spool, objects);
    }

    public static RecorderTap start(Inbox inbox, Setup setup, Path path, OutputStream stream) throws IOException {
        RecorderTap tap = new RecorderTap(inbox, setup, path, stream);
        INTERNALS.tap(inbox, tap);
        tap.spool.start();
        return tap;
    }

    @Override
    public void endDrain(int taken) {
        emptyPasses = taken == 0 && settling ? emptyPasses + 1 : 0;
        try {
            if (recording && emptyPasses <= MAX_EMPTY_PASSES) {
                frames.endPass(taken, inbox.backlog() == 0);
            }
        } catch (IOException stalled) {
            stop(stalled);
        }
    }

    @Override
    public void beginDrain() {
        drainer = Thread.currentThread();
        if (!begun) {
            begun = true;
            List<Message<?>> retained = INTERNALS.retainedAt(inbox);
            write(frames -> frames.initial(retained));
        }
    }

    @Override
    public void taken(Message<?> message, int marksAhead) {
        try {
            if (recording) {
                frames.message(message, marksAhead);
            }
        } catch (IOException | RuntimeException | Error refused) {
            stop(refused);
        }
    }

    @Override
    public void keptDelivered() {
        write(FrameWriter::kept);
    }

    @Override
    public void caughtUp(List<Message<?>> retained) {
        write(frames -> frames.catchUp(retained));
    }

    @Override
    public void settling() {
        settling = drainer != null;
    }

    @Override
    public void endFrame() {
        if (drainer != null) {
            drainer = null;
            settling = false;
            write(FrameWriter::endFrame);
        }
    }

    /** An entry that was cut off would spoil the file, so any failure at all stops it. */
    private void write(Step step) {
        try {
            if (recording) {
                step.write(frames);
            }
        } catch (IOException | RuntimeException | Error refused) {
            stop(refused);
        }
    }

    @Override
    public void closed() {
        if (drainer == Thread.currentThread()) {
            endFrame();
        }
        end(true);
    }

    private void end(boolean complete) {
        recording = false;
        spool.end(complete);
        INTERNALS.untap(inbox, this);
    }

    private void stop(Throwable cause) {
        String reason = cause instanceof IOException ? cause.getMessage() : cause.toString();
        IOException stopped =
                new IOException("the recording to " + file + " has stopped: " + Printable.of(reason), cause);
        if (failure.compareAndSet(null, stopped)) {
            end(false);
            INTERNALS.report(inbox, this, stopped);
        }
    }

    public void flush() throws IOException {
        boolean written = spool.flush(patienceNanos);
        IOException stopped = failure.get();
        if (stopped != null) {
            throw new IOException(stopped.getMessage(), stopped);
        } else if (!written) {
            throw stalled();
        }
    }

    public void close() throws IOException {
        closed();
        if (!spool.awaitEnd(patienceNanos)) {
            IOException stalled = stalled();
            if (failure.compareAndSet(null, stalled)) {
                throw stalled;
            }
        }
    }

    private IOException stalled() {
        return new IOException("the disk has stalled: the recording to " + file + " was not written within "
                + TimeUnit.NANOSECONDS.toMillis(patienceNanos) + " ms; use a faster one, or raise closeTimeout");
    }

    @Override
    public String toString() {
        return "recorder of inbox " + Printable.quote(inbox.name()) + " to " + file;
    }
}
