package io.tickbus.record.internal.replay;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.internal.spi.Feed;
import io.tickbus.internal.spi.Internals;
import io.tickbus.internal.spi.Pilot;
import io.tickbus.internal.spi.Tap;
import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Row;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Drives an inbox by a {@link Script}.
 *
 * <p>Each drain takes the steps of one recorded drain. An input is delivered from the file. For any other message, the
 * head of the ring must match it, once live inputs have been dropped from there and excluded messages delivered. Where
 * the recorded drain emptied the inbox, a message that is still there is surplus, unless a later drain of the same
 * frame takes it. Where the recording stops inside a frame, the drain goes on with the game's own messages.
 */
public final class ReplayTap implements Tap, Pilot {
    private static final Internals INTERNALS = Internals.get();

    private final RecordingFile file;
    private final Roles roles;
    private final Script script;
    private final LiveMessages live;
    private final Outcome outcome;
    /** The inputs of a frame that ended before their turn, which only a game that has diverged can leave behind. */
    private final Deque<Row> late = new ArrayDeque<>();

    private boolean inFrame;
    private boolean emptied;
    private @Nullable Message<?> surplus;

    private ReplayTap(Inbox inbox, RecordingFile file, Options options) {
        this.file = file;
        roles = new Roles(file.setup(), options.ignored());
        script = new Script(file, roles, INTERNALS.busOf(inbox), options.codecs());
        outcome = new Outcome(file.firstFrame(), options.keepsPlaying(), () -> INTERNALS.untap(inbox, this));
        live = new LiveMessages(inbox, roles, outcome);
    }

    /** The file has been opened from a checkpoint if the options have a loader. */
    public static ReplayTap start(Inbox inbox, RecordingFile file, Options options) throws IOException {
        ReplayTap tap = new ReplayTap(inbox, file, options);
        if (options.loader() != null) {
            Resumption.resume(inbox, file, tap.script, options.loader());
            tap.live.markAllStale();
        } else if (file.firstFrame() == 0) {
            tap.script.rewind(0);
        } else {
            throw file.unreadable(new CodecException("it has been trimmed, and starts at frame " + file.firstFrame()
                    + "; replay it from a checkpoint, with Replay.of(inbox).from(frame, loader)"));
        }
        INTERNALS.steer(inbox, tap, tap);
        if (tap.script.entry() == Entry.END) {
            tap.outcome.end(null);
        }
        return tap;
    }

    @Override
    public int pass(Feed feed) {
        inFrame = true;
        live.delivered = 0;
        try {
            while (outcome.isPlaying() && !late.isEmpty() && !feed.mustStop()) {
                inject(feed, read(late.remove()), 0);
            }
            if (outcome.isPlaying() && script.isFrameOver() && script.entry() != Entry.CUT) {
                while (emptied && !feed.mustStop() && live.takeKept(feed)) {
                    // A drain more than was recorded, as a settle makes while it waits.
                }
                sweep(feed);
                return outcome.isComparing() ? 0 : live.delivered;
            }
            int recorded = playDrain(feed);
            while (outcome.keepsPlaying() && feed.isWholeFrame() && !feed.mustStop() && hasMessageLeft()) {
                outcome.diverge(script.atEndOfFrame(null)); // it was a settle or an advance
                recorded = playDrain(feed);
            }
            if (recorded >= 0) {
                return outcome.isComparing() ? recorded : live.delivered;
            }
        } catch (IOException failure) {
            outcome.end(script.unreadable(failure));
        }
        int replayed = live.delivered;
        return outcome.isPlaying() || feed.mustStop() ? replayed : replayed + feed.takeAsUsual();
    }

    /** Takes the steps of one recorded drain, and returns what that did, or -1 if it does not get to its end. */
    private int playDrain(Feed feed) throws IOException {
        emptied = false;
        surplus = null;
        while (outcome.isPlaying() && script.entry() != Entry.PASS && !script.isFrameOver() && !feed.mustStop()) {
            step(feed);
        }
        if (outcome.isPlaying() && script.entry() == Entry.PASS) {
            long recorded = script.argument();
            emptied = (recorded & 1) != 0;
            script.advance();
            sweep(feed);
            return (int) (recorded >> 1);
        } else if (outcome.isPlaying() && script.entry() == Entry.CUT && !script.isCarried()) {
            live.takeAll(feed);
        }
        return -1;
    }

    private boolean hasMessageLeft() throws IOException {
        script.skipDrains();
        return owesPass();
    }

    private void step(Feed feed) throws IOException {
        switch (script.entry()) {
            case Entry.MESSAGE, Entry.GAP, Entry.UNSTORED, Entry.EXCLUDED -> {
                if (live.takeKept(feed)) {
                    return; // one more than was recorded, of an excluded topic
                } else if (script.isFromFile()) {
                    takeFromFile(feed);
                } else if (script.isCarried()) {
                    script.skipCarried(); // of excluded topics, and lost with the game that posted them
                } else if (script.entry() == Entry.EXCLUDED || !outcome.isComparing()) {
                    takeUncompared(feed);
                } else {
                    takeCompared(feed);
                }
            }
            case Entry.KEPT, Entry.CATCH_UP, Entry.CAUGHT_UP, Entry.CAUGHT_UP_GAP -> {
                // One step at a time, since a drain's time may have run out between a catch-up and its first value.
                if (!feed.isKeptDue()) {
                    script.advance();
                } else if (feed.stepKept()) { // comes back to catchUp or keptDelivered, which move the script on
                    live.delivered++;
                }
            }
            default -> script.advance();
        }
    }

    private void takeFromFile(Feed feed) throws IOException {
        Message<?> message = readDue();
        if (message != null && script.retainsOnBus()) {
            live.passRetaining(feed, message.topic());
        }
        if (message != null && outcome.isComparing()) {
            script.sum(message);
        }
        int marksAhead = (int) script.argument();
        script.advance();
        inject(feed, message, marksAhead);
    }

    /** Returns the row that is due as a message, or null if it has to be passed over or is a difference. */
    private @Nullable Message<?> readDue() {
        if (script.entry() == Entry.GAP || script.entry() == Entry.CAUGHT_UP_GAP) {
            outcome.diverge(script.gap());
            return null;
        }
        return read(script.row());
    }

    private @Nullable Message<?> read(Row row) {
        try {
            return script.message(row);
        } catch (CodecException failure) {
            outcome.diverge(script.unreadable(failure));
            return null;
        }
    }

    private void inject(Feed feed, @Nullable Message<?> message, int marksAhead) {
        if (message != null) {
            live.delivered++;
            feed.inject(message, marksAhead);
        }
    }

    private void takeUncompared(Feed feed) throws IOException {
        Message<?> head = live.peekPastInputs(feed);
        if (head != null && (!outcome.isComparing() || roles.isUncompared(head))) {
            script.countOff();
            live.take(feed);
        } else {
            script.advance();
        }
    }

    private void takeCompared(Feed feed) throws IOException {
        try {
            if (script.isUndeclared()) {
                script.advance();
                return;
            }
            Message<?> head = live.awaitCompared(feed);
            if (feed.mustStop()) {
                return;
            } else if (head == null || !script.matches(head)) {
                outcome.diverge(script.differs(head));
                return;
            }
        } catch (CodecException failure) {
            outcome.diverge(script.unreadable(failure));
            return;
        }
        script.countOff();
        live.take(feed);
    }

    /** Clears the head of the ring after a drain, and notes a message that should not be there. */
    private void sweep(Feed feed) {
        if (script.isCarried()) {
            return;
        } else if (!emptied) {
            live.peekPastInputs(feed);
            return;
        }
        Message<?> head = outcome.isComparing() ? live.takeUncompared(feed) : null;
        surplus = head == null ? surplus : head.copy();
        if (surplus != null && outcome.keepsPlaying() && script.isFrameOver() && script.entry() != Entry.CUT) {
            outcome.diverge(script.surplus(surplus)); // now, so that it is delivered in its own frame
        }
        if (!outcome.isComparing()) {
            surplus = null;
            live.takeAll(feed);
        }
    }

    /**
     * Replaces the live values of an input topic with those that the subscription got in the recording. Those of another
     * topic stay due, since a changed game may have added this subscription.
     */
    @Override
    public List<Message<?>> catchUp(String topic, List<Message<?>> retained) {
        if (!outcome.isPlaying()) {
            return retained;
        }
        List<Message<?>> values = new ArrayList<>(retained);
        values.removeIf(roles::isInput);
        try {
            if (script.entry() == Entry.CATCH_UP) {
                script.advance();
            }
            for (; script.isCaughtUpValueOf(topic); script.advance()) {
                Optional.ofNullable(readDue()).ifPresent(values::add);
            }
        } catch (IOException failure) {
            outcome.end(script.unreadable(failure));
        }
        return outcome.isPlaying() ? values : retained;
    }

    @Override
    public void keptDelivered() {
        try {
            if (outcome.isPlaying() && script.entry() == Entry.KEPT) {
                script.advance();
            }
        } catch (IOException failure) {
            outcome.end(script.unreadable(failure));
        }
    }

    @Override
    public boolean isSettled(boolean usual) {
        if (!outcome.isPlaying() || script.entry() == Entry.CUT) {
            return usual;
        }
        return !owesPass() && (usual || !emptied || surplus != null);
    }

    @Override
    public boolean owesPass() {
        return outcome.isPlaying() && !script.isFrameOver();
    }

    @Override
    public void endFrame() {
        if (!outcome.isPlaying() || !inFrame) {
            return;
        }
        inFrame = false;
        try {
            script.skipDrains();
            if (outcome.isComparing()) {
                outcome.diverge(script.atEndOfFrame(surplus));
            }
            if (outcome.isPlaying()) {
                nextFrame();
            }
        } catch (IOException failure) {
            outcome.end(script.unreadable(failure));
        }
    }

    private void nextFrame() throws IOException {
        for (; !Entry.endsFrame(script.entry()) && script.entry() != Entry.END; script.advance()) {
            if (script.entry() == Entry.MESSAGE && script.isFromFile()) {
                late.add(script.row().copy());
            }
        }
        script.advance();
        surplus = null;
        outcome.nextFrame();
        if (script.entry() == Entry.END && late.isEmpty()) {
            outcome.end(null);
        }
    }

    @Override
    public void closed() {
        outcome.end(null);
    }

    public Outcome outcome() {
        return outcome;
    }

    public void close() throws IOException {
        outcome.end(null);
        file.close();
    }
}
