package io.tickbus.record.internal.replay;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.internal.spi.Feed;
import io.tickbus.internal.spi.Internals;
import io.tickbus.internal.spi.Pilot;
import io.tickbus.internal.spi.Tap;
import io.tickbus.record.internal.file.Entry;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.rows.Binding;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Drives an inbox by a {@link Script}.
 *
 * <p>Each drain takes the steps of one recorded drain. An input is delivered from the file. For any other message, the
 * head of the ring must match it, once live inputs have been dropped from there and excluded messages delivered. Where
 * the recorded drain emptied the inbox, a message that is still there is surplus, unless a later drain of the same
 * frame takes it.
 */
public final class ReplayTap implements Tap, Pilot {
    private static final Internals INTERNALS = Internals.get();
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long NAP_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

    private final Inbox inbox;
    private final RecordingFile file;
    private final Script script;
    /** How long to wait for a message that has been posted, but is held up by an upstream inbox. */
    private final long upstreamPatienceNanos;

    private volatile boolean playing;
    private volatile @Nullable Difference divergence;

    private boolean inFrame;
    private boolean emptied;
    private @Nullable Message<?> surplus;
    private int delivered;

    private ReplayTap(Inbox inbox, RecordingFile file) throws IOException {
        this.inbox = inbox;
        this.file = file;
        script = new Script(file, INTERNALS.busOf(inbox));
        upstreamPatienceNanos = Math.max(PATIENCE_NANOS, INTERNALS.closeTimeoutNanos(INTERNALS.busOf(inbox)));
        playing = true;
    }

    public static ReplayTap start(Inbox inbox, RecordingFile file) throws IOException {
        ReplayTap tap = new ReplayTap(inbox, file);
        INTERNALS.steer(inbox, tap, tap);
        if (file.frames() == 0) {
            tap.end(null);
        }
        return tap;
    }

    @Override
    public int pass(Feed feed) {
        inFrame = true;
        delivered = 0;
        try {
            if (playing && script.isFrameOver()) {
                deliverKept(feed);
                sweep(feed);
                return 0;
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
                return (int) (recorded >> 1);
            }
        } catch (IOException failure) {
            end(script.unreadable(failure));
        }
        int replayed = delivered;
        return playing || feed.mustStop() ? replayed : replayed + feed.takeAsUsual();
    }

    private void step(Feed feed) throws IOException {
        switch (script.entry()) {
            case Entry.MESSAGE, Entry.UNSTORED, Entry.EXCLUDED -> {
                if (feed.deliverKept()) {
                    delivered++; // one more than was recorded, of an excluded topic
                } else if (script.entry() == Entry.EXCLUDED) {
                    takeExcluded(feed);
                } else if (script.entry() == Entry.MESSAGE && script.isInputDue()) {
                    inject(feed);
                } else {
                    takeCompared(feed);
                }
            }
            case Entry.KEPT, Entry.CATCH_UP -> {
                // One step at a time, since a drain's time may have run out between a catch-up and its first value.
                if (!feed.isKeptDue()) {
                    script.advance();
                } else if (feed.stepKept()) { // comes back to catchUp or keptDelivered, which move the script on
                    delivered++;
                }
            }
            default -> script.advance();
        }
    }

    private void inject(Feed feed) throws IOException {
        Message<?> input = script.message();
        int marksAhead = (int) script.argument();
        script.advance();
        if (input != null && !INTERNALS.isForget(input)) {
            delivered++;
            feed.inject(input, marksAhead);
        }
    }

    private void takeExcluded(Feed feed) throws IOException {
        Message<?> head = peekPastInputs(feed);
        if (head != null && script.isExcluded(head)) {
            script.countOff();
            take(feed);
        } else {
            script.advance();
        }
    }

    private void takeCompared(Feed feed) throws IOException {
        Binding binding = script.entry() == Entry.MESSAGE ? script.binding() : null;
        if (script.entry() == Entry.MESSAGE && binding == null) {
            script.advance();
            return;
        }
        Message<?> head = awaitCompared(feed);
        if (feed.mustStop()) {
            return;
        } else if (head == null || (binding != null && !script.matches(binding, head))) {
            end(script.differs(head));
            return;
        }
        if (binding == null) {
            script.addToChecksum(head);
            script.countOff();
        } else {
            script.advance();
        }
        take(feed);
    }

    /** Returns the next message that is neither an input nor excluded, or null if none comes in time. */
    private @Nullable Message<?> awaitCompared(Feed feed) {
        Message<?> head = feed.peek();
        if (head != null && !script.isInput(head) && !script.isExcluded(head)) {
            return head;
        }
        for (long waited = 0; playing && !feed.mustStop(); head = feed.peek()) {
            if (head == null) {
                if (waited > (inbox.backlog() > 0 ? upstreamPatienceNanos : PATIENCE_NANOS)) {
                    return null;
                }
                long start = System.nanoTime();
                LockSupport.parkNanos(NAP_NANOS);
                waited += System.nanoTime() - start;
            } else if (script.isInput(head)) {
                feed.skip();
            } else if (script.isExcluded(head)) {
                take(feed);
            } else {
                return head;
            }
        }
        return null;
    }

    /** Drops the live inputs that are at the head now, and no newer ones, so that a flood cannot hold the drain. */
    private @Nullable Message<?> peekPastInputs(Feed feed) {
        Message<?> head = feed.peek();
        if (head != null && script.isInput(head)) {
            for (long left = inbox.backlog(); left > 0 && head != null && script.isInput(head); left--) {
                feed.skip();
                head = feed.peek();
            }
        }
        return head;
    }

    /** Clears the head of the ring after a drain, and notes a message that should not be there. */
    private void sweep(Feed feed) {
        for (long left = inbox.backlog(); left > 0 && !feed.mustStop(); left--) {
            Message<?> head = peekPastInputs(feed);
            if (head == null || !emptied || script.isInput(head)) {
                return;
            } else if (!script.isExcluded(head)) {
                surplus = head.copy();
                return;
            }
            take(feed);
        }
    }

    private void deliverKept(Feed feed) {
        while (emptied && !feed.mustStop() && feed.deliverKept()) {
            delivered++;
        }
    }

    private void take(Feed feed) {
        delivered++;
        feed.take();
    }

    @Override
    public List<Message<?>> catchUp(List<Message<?>> retained) {
        try {
            return playing ? script.catchUp(retained) : retained;
        } catch (IOException failure) {
            end(script.unreadable(failure));
            return retained;
        }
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
        return playing ? !owesPass() && (usual || !emptied || surplus != null) : usual;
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
            Difference difference = script.endFrame(surplus);
            if (difference != null || script.entry() == Entry.END) {
                end(difference);
            }
        } catch (IOException failure) {
            end(script.unreadable(failure));
        }
    }

    @Override
    public void closed() {
        end(null);
    }

    /** The first call decides how the replay ended. */
    private void end(@Nullable Difference difference) {
        synchronized (this) {
            if (playing) {
                divergence = difference; // before isPlaying() says no
                playing = false;
            }
        }
        INTERNALS.untap(inbox, this);
    }

    public boolean isPlaying() {
        return playing;
    }

    public @Nullable Difference divergence() {
        return divergence;
    }

    public void close() throws IOException {
        end(null);
        file.close();
    }
}
