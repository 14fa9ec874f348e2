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

    private final Inbox inbox;
    private final RecordingFile file;
    private final Roles roles;
    private final Script script;
    private final LiveMessages live;
    private final boolean keepsPlaying;
    /** The inputs of a frame that ended before their turn, which only a game that has diverged can leave behind. */
    private final Deque<Row> late = new ArrayDeque<>();

    private volatile boolean playing = true;
    private volatile long frame;
    private volatile @Nullable Difference divergence;

    private boolean comparing = true;
    private boolean inFrame;
    private boolean emptied;
    private @Nullable Message<?> surplus;

    private ReplayTap(Inbox inbox, RecordingFile file, Options options) {
        this.inbox = inbox;
        this.file = file;
        roles = new Roles(file.setup(), options.ignored());
        script = new Script(file, roles, INTERNALS.busOf(inbox), options.codecs());
        live = new LiveMessages(inbox, roles, this::isPlaying);
        keepsPlaying = options.keepsPlaying();
        frame = file.firstFrame();
    }

    /** The file has been opened from a checkpoint if the options have a loader. */
    public static ReplayTap start(Inbox inbox, RecordingFile file, Options options) throws IOException {
        ReplayTap tap = new ReplayTap(inbox, file, options);
        if (file.firstFrame() == 0) {
            tap.script.rewind(0);
        } else {
            throw file.unreadable(new CodecException("it has been trimmed, and starts at frame " + file.firstFrame()
                    + "; replay it from a checkpoint, with Replay.of(inbox).from(frame, loader)"));
        }
        INTERNALS.steer(inbox, tap, tap);
        if (tap.script.entry() == Entry.END) {
            tap.end(null);
        }
        return tap;
    }

    @Override
    public int pass(Feed feed) {
        inFrame = true;
        live.delivered = 0;
        try {
            while (playing && !late.isEmpty() && !feed.mustStop()) {
                inject(feed, read(late.remove()), 0);
            }
            if (playing && script.isFrameOver() && script.entry() != Entry.CUT) {
                while (emptied && !feed.mustStop() && live.takeKept(feed)) {
                    // A drain more than was recorded, as a settle makes while it waits.
                }
                sweep(feed);
                return comparing ? 0 : live.delivered;
            }
            emptied = false;
            surplus = null;
            while (playing && script.entry() != Entry.PASS && !script.isFrameOver() && !feed.mustStop()) {
                step(feed);
            }
            if (playing && script.entry() == Entry.PASS) {
                long recorded = script.argument();
                emptied = (recorded & 1) != 0;
                script.advance();
                sweep(feed);
                return comparing ? (int) (recorded >> 1) : live.delivered;
            } else if (playing && script.entry() == Entry.CUT && !script.isCarried()) {
                live.takeAll(feed);
            }
        } catch (IOException failure) {
            end(script.unreadable(failure));
        }
        int replayed = live.delivered;
        return playing || feed.mustStop() ? replayed : replayed + feed.takeAsUsual();
    }

    private void step(Feed feed) throws IOException {
        switch (script.entry()) {
            case Entry.MESSAGE, Entry.GAP, Entry.UNSTORED, Entry.EXCLUDED -> {
                if (live.takeKept(feed)) {
                    return; // one more than was recorded, of an excluded topic
                } else if (script.isFromFile()) {
                    takeFromFile(feed);
                } else if (script.isCarried()) {
                    script.countOff(); // of an excluded topic, and lost with the game that posted it
                } else if (script.entry() == Entry.EXCLUDED || !comparing) {
                    takeUncompared(feed);
                } else {
                    takeCompared(feed);
                }
            }
            case Entry.KEPT, Entry.CATCH_UP -> {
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
        if (message != null && comparing) {
            script.sum(message);
        }
        int marksAhead = (int) script.argument();
        script.advance();
        inject(feed, message, marksAhead);
    }

    /** Returns the row that is due as a message, or null if it has to be passed over or is a difference. */
    private @Nullable Message<?> readDue() {
        if (script.entry() == Entry.GAP || script.entry() == Entry.CAUGHT_UP_GAP) {
            diverge(script.gap());
            return null;
        }
        return read(script.row());
    }

    private @Nullable Message<?> read(Row row) {
        try {
            return script.message(row);
        } catch (CodecException failure) {
            diverge(script.unreadable(failure));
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
        if (head != null && (!comparing || roles.isUncompared(head))) {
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
                diverge(script.differs(head));
                return;
            }
        } catch (CodecException failure) {
            diverge(script.unreadable(failure));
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
        Message<?> head = comparing ? live.takeUncompared(feed) : null;
        surplus = head == null ? surplus : head.copy();
        if (surplus != null && keepsPlaying && script.isFrameOver() && script.entry() != Entry.CUT) {
            diverge(script.surplus(surplus)); // now, so that it is delivered in its own frame
        }
        if (!comparing) {
            surplus = null;
            live.takeAll(feed);
        }
    }

    /** Replaces the live values of an input topic with those that the subscription got in the recording. */
    @Override
    public List<Message<?>> catchUp(List<Message<?>> retained) {
        if (!playing) {
            return retained;
        }
        List<Message<?>> values = new ArrayList<>(retained);
        values.removeIf(roles::isInput);
        try {
            if (script.entry() == Entry.CATCH_UP) {
                for (script.advance();
                        script.entry() == Entry.CAUGHT_UP || script.entry() == Entry.CAUGHT_UP_GAP;
                        script.advance()) {
                    Optional.ofNullable(readDue()).ifPresent(values::add);
                }
            }
        } catch (IOException failure) {
            end(script.unreadable(failure));
        }
        return playing ? values : retained;
    }

    @Override
    public void keptDelivered() {
        try {
            if (playing && script.entry() == Entry.KEPT) {
                script.advance();
            }
        } catch (IOException failure) {
            end(script.unreadable(failure));
        }
    }

    @Override
    public boolean isSettled(boolean usual) {
        if (!playing || script.entry() == Entry.CUT) {
            return usual;
        }
        return !owesPass() && (usual || !emptied || surplus != null);
    }

    @Override
    public boolean owesPass() {
        return playing && !script.isFrameOver();
    }

    @Override
    public void endFrame() {
        if (!playing || !inFrame) {
            return;
        }
        inFrame = false;
        try {
            script.skipDrains();
            Difference difference = comparing ? script.atEndOfFrame(surplus) : null;
            if (difference != null) {
                diverge(difference);
            }
            if (playing) {
                nextFrame();
            }
        } catch (IOException failure) {
            end(script.unreadable(failure));
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // only the draining thread writes it
    private void nextFrame() throws IOException {
        for (; !Entry.endsFrame(script.entry()) && script.entry() != Entry.END; script.advance()) {
            if (script.entry() == Entry.MESSAGE && script.isFromFile()) {
                late.add(script.row().copy());
            }
        }
        script.advance();
        surplus = null;
        frame++;
        if (script.entry() == Entry.END && late.isEmpty()) {
            end(null);
        }
    }

    @Override
    public void closed() {
        end(null);
    }

    private void diverge(Difference difference) {
        comparing = false;
        if (keepsPlaying) {
            note(difference);
        } else {
            end(difference);
        }
    }

    private synchronized void note(@Nullable Difference difference) {
        if (playing && divergence == null) {
            divergence = difference;
        }
    }

    private void end(@Nullable Difference difference) {
        synchronized (this) {
            note(difference); // before isPlaying() says no
            playing = false;
        }
        INTERNALS.untap(inbox, this);
    }

    public boolean isPlaying() {
        return playing;
    }

    public long frame() {
        return frame;
    }

    public @Nullable Difference divergence() {
        return divergence;
    }

    public void close() throws IOException {
        end(null);
        file.close();
    }
}
