package io.tickbus.record.internal.capture;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Internals;
import io.tickbus.internal.spi.Tap;
import io.tickbus.record.Codecs;
import io.tickbus.record.Recorder;
import io.tickbus.record.internal.file.Checkpoint;
import io.tickbus.record.internal.file.Format;
import io.tickbus.record.internal.file.InCheckpoint;
import io.tickbus.record.internal.file.SavedBytes;
import io.tickbus.record.internal.file.Setup;
import io.tickbus.record.internal.file.Spool;
import io.tickbus.record.internal.rows.ObjectCodec;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.Refusal;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Watches an inbox for a recorder, and keeps every failure of the recording away from the game. */
public final class RecorderTap implements Tap, Spool.Listener {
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
    private final Set<Topic<?>> topicsWithGaps = new HashSet<>();
    private final Thread exitHook = new Thread(this::onExit, "tickbus-recorder-exit");
    private volatile boolean recording = true;
    /** The process may end at any moment, so each frame waits for the disk. */
    private volatile boolean exiting;

    /** The thread that is in a frame. Another may read a stale value, but never itself. */
    private @Nullable Thread drainer;

    private boolean begun;
    private boolean saving;
    private boolean settling;
    private int emptyPasses;

    /** A call on {@link FrameWriter}. One that captures nothing makes no garbage. */
    @FunctionalInterface
    private interface Step {
        void write(FrameWriter frames) throws IOException;
    }

    private RecorderTap(Inbox inbox, Setup setup, Codecs codecs, Path path, OutputStream stream) throws IOException {
        this.inbox = inbox;
        file = Printable.quote(path.toString());
        patienceNanos = Math.max(MIN_PATIENCE_NANOS, INTERNALS.closeTimeoutNanos(INTERNALS.busOf(inbox)));
        ObjectCodec objects = new ObjectCodec(Format.VERSION, codecs, Format.MAX_OBJECT_BYTES);
        objects.warmUp(Topic.all().stream()
                .filter(topic -> !setup.excluded().contains(topic.name()))
                .toList());
        spool = new Spool(stream, setup, "tickbus-recorder-" + inbox.name(), this);
        frames = new FrameWriter(setup, spool.queue(), objects, this::reportGap);
    }

    public static RecorderTap start(Inbox inbox, Setup setup, Codecs codecs, Path path, OutputStream stream)
            throws IOException {
        RecorderTap tap = new RecorderTap(inbox, setup, codecs, path, stream);
        tap.describe(tap.save(out -> {})); // loads the classes, so that the first checkpoint does not have to
        INTERNALS.tap(inbox, tap);
        tap.watchExit();
        tap.spool.start();
        return tap;
    }

    private void watchExit() {
        try {
            Runtime.getRuntime().addShutdownHook(exitHook);
        } catch (IllegalStateException shuttingDown) {
            exiting = true;
        }
    }

    /** It does not end the recording: the game's thread runs on, and a hook of the game's may yet close it. */
    private void onExit() {
        exiting = true; // before the flush looks; endFrame commits before it reads this
        spool.stopTrimming();
        awaitDisk();
        if (!recording) {
            spool.awaitEnd(patienceNanos);
        }
    }

    /** A game's own hook may well interrupt its thread, which is no reason to lose a frame. */
    private void awaitDisk() {
        boolean interrupted = Thread.interrupted();
        try {
            if (recording && !spool.flush(patienceNanos)) {
                stopped(stalled());
            }
        } catch (InterruptedIOException again) {
            // The thread keeps the interrupt, and the frame is written by the time that the next one is.
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void endDrain(int taken) {
        emptyPasses = taken == 0 && settling ? emptyPasses + 1 : 0;
        try {
            if (recording && emptyPasses <= MAX_EMPTY_PASSES) {
                frames.endPass(taken, inbox.backlog() == 0);
            }
        } catch (IOException stalled) {
            stopped(stalled);
        }
    }

    @Override
    public void beginDrain() {
        boolean beginsFrame = drainer == null;
        drainer = Thread.currentThread();
        if (beginsFrame) {
            write(FrameWriter::beginFrame);
        }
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
            stopped(refused);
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
            if (exiting) {
                awaitDisk();
            }
        }
    }

    /** Has the game save itself between two frames, and tells whether that could be done now. */
    public boolean checkpoint(Recorder.Saver saver) throws IOException {
        if (drainer != null || saving) {
            throw new IllegalStateException("a checkpoint cannot be made inside " + (saving ? "a saver" : "a drain")
                    + "; call checkpoint from the game loop, between drains");
        }
        checkRecording();
        if (!INTERNALS.isRebuildable(inbox) || !spool.queue().takesCheckpoint()) {
            return false;
        }
        long frame = frames.frame();
        SavedBytes saved = save(saver);
        checkRecording();
        if (frames.frame() != frame) {
            throw new IllegalStateException("the saver drained inbox " + Printable.quote(inbox.name())
                    + ", so no checkpoint was made; let it only read the game");
        } else if (!INTERNALS.isRebuildable(inbox)) {
            return false; // another thread's post is enough for that
        }
        frames.checkpoint(describe(saved), saved);
        return true;
    }

    private SavedBytes save(Recorder.Saver saver) throws IOException {
        SavedBytes saved = new SavedBytes();
        saving = true;
        try {
            InCheckpoint.run(inbox, () -> saver.save(saved));
        } finally {
            saving = false;
        }
        saved.seal();
        return saved;
    }

    private Checkpoint describe(SavedBytes saved) {
        long idRanges = INTERNALS.idRanges(INTERNALS.busOf(inbox));
        return new Checkpoint(frames.frame(), frames.clock(), saved.size(), inbox.backlog(), idRanges);
    }

    private void checkRecording() throws IOException {
        if (!recording) {
            throwIfStopped();
            throw new IOException("the recording to " + file + " is closed; make checkpoints before closing it");
        }
    }

    private void throwIfStopped() throws IOException {
        IOException stopped = failure.get();
        if (stopped != null) {
            throw new IOException(stopped.getMessage(), stopped);
        }
    }

    private void reportGap(Refusal refusal) {
        if (topicsWithGaps.add(refusal.topic())) {
            report("has a gap, and goes on. Further gaps of this topic are not reported: ", refusal);
        }
    }

    @Override
    public void untrimmed(Throwable cause) {
        report("goes on, but grows, since it cannot be trimmed: ", cause);
    }

    private void report(String what, Throwable cause) {
        INTERNALS.report(inbox, this, failure(what, cause));
    }

    private IOException failure(String what, Throwable cause) {
        boolean selfExplaining =
                cause instanceof IOException && !(cause instanceof FileSystemException) && cause.getMessage() != null;
        String reason = cause instanceof Refusal
                ? cause.getMessage()
                : Printable.of(selfExplaining ? cause.getMessage() : cause.toString());
        return new IOException("the recording to " + file + " " + what + reason, cause);
    }

    /** An entry that was cut off would spoil the file, so any failure at all stops it. */
    private void write(Step step) {
        try {
            if (recording) {
                step.write(frames);
            }
        } catch (IOException | RuntimeException | Error refused) {
            stopped(refused);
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

    /** The hook stays until now, so that an exit right after the inbox is closed still waits for the last frames. */
    @Override
    public void ended() {
        try {
            Runtime.getRuntime().removeShutdownHook(exitHook);
        } catch (IllegalStateException shuttingDown) {
            // The hook has been started, and finds nothing left to write.
        }
    }

    @Override
    public void stopped(Throwable cause) {
        IOException stopped = failure("has stopped: ", cause);
        if (failure.compareAndSet(null, stopped)) {
            end(false);
            INTERNALS.report(inbox, this, stopped);
        }
    }

    public void flush() throws IOException {
        boolean written = spool.flush(patienceNanos);
        throwIfStopped();
        if (!written) {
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
