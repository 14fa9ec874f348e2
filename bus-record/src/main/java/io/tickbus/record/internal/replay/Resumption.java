package io.tickbus.record.internal.replay;

import io.tickbus.Bus;
import io.tickbus.Draft;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.internal.spi.Feed;
import io.tickbus.internal.spi.Internals;
import io.tickbus.internal.spi.Pilot;
import io.tickbus.internal.spi.Tap;
import io.tickbus.record.Replay;
import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.InCheckpoint;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Unresolved;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Brings a game to a checkpoint. It steers the inbox meanwhile, so that nobody else records or replays it. */
final class Resumption implements Tap, Pilot {
    private static final Internals INTERNALS = Internals.get();
    /** How long the workers get to answer what loading has posted. Some never rest, so it is no error if they do not. */
    private static final long PATIENCE_SECONDS = 1;

    private final Inbox inbox;
    private final Bus bus;
    private Step step = Step.LOADING;
    private boolean dropped;

    private enum Step {
        LOADING,
        DROPPING,
        RETAINING
    }

    private Resumption(Inbox inbox) {
        this.inbox = inbox;
        bus = INTERNALS.busOf(inbox);
    }

    /** Leaves the script at the checkpoint's first entry, and nothing in the inbox that is to be delivered. */
    static void resume(Inbox inbox, RecordingFile file, Script script, Replay.Loader loader) throws IOException {
        Resumption resumption = new Resumption(inbox);
        INTERNALS.steer(inbox, resumption, resumption);
        try {
            InputStream saved = file.saved();
            InCheckpoint loaded = InCheckpoint.run(inbox, () -> loader.load(saved));
            resumption.settle(Step.DROPPING);
            resumption.retainCarried(file, script, loaded);
            INTERNALS.setIdRanges(resumption.bus, file.checkpoint().idRanges());
        } finally {
            INTERNALS.untap(inbox, resumption);
        }
    }

    /**
     * The loader has restored the retained values as of the inbox's place, but the bus knew those of the backlog too.
     * So they are posted again. The inbox passes each as the file's copy is delivered, which keeps its own view right.
     * If the file ends before the backlog does, the latest values of the snapshot make up for the rest.
     */
    private void retainCarried(RecordingFile file, Script script, InCheckpoint loaded) throws IOException {
        boolean posted = false;
        long backlog = file.checkpoint().backlog();
        try {
            for (script.rewind(backlog); script.isCarried() && script.entry() != Entry.END; script.advance()) {
                Draft<?> draft = script.retainsOnBus() ? script.draft(script.row()) : null;
                if (draft != null) {
                    draft.post();
                    posted = true;
                }
            }
            List<Message<?>> latest = script.isCarried() ? loaded.latest() : null;
            if (latest != null && !latest.equals(INTERNALS.retained(bus))) {
                INTERNALS.restore(bus, latest, List.of());
                posted = true;
            }
            script.rewind(backlog);
        } catch (Unresolved failure) {
            throw file.unreadable(new CodecException(failure.getMessage()
                    + ". It is in a retained value that was queued at the checkpoint of frame "
                    + file.checkpoint().frame() + "; have the loader make it, or replay from an earlier checkpoint"));
        } catch (IOException failure) {
            throw file.unreadable(failure);
        }
        if (posted) {
            settle(Step.RETAINING);
        }
    }

    private void settle(Step next) throws InterruptedIOException {
        step = next;
        try {
            boolean unused = bus.settle(PATIENCE_SECONDS, TimeUnit.SECONDS, inbox);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while a checkpoint was being loaded");
        }
    }

    @Override
    public int pass(Feed feed) {
        if (step == Step.LOADING) {
            return feed.takeAsUsual();
        }
        feed.dropKept();
        dropped = false;
        for (long left = step == Step.DROPPING ? inbox.backlog() : 0; left > 0 && feed.peek() != null; left--) {
            feed.skip();
            dropped = true;
        }
        return 0;
    }

    /** What an upstream inbox holds up cannot be dropped yet, and is no reason to wait. */
    @Override
    public boolean isSettled(boolean usual) {
        return usual || (step != Step.LOADING && !dropped);
    }
}
