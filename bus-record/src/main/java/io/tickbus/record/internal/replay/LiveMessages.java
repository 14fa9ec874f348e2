package io.tickbus.record.internal.replay;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Feed;
import io.tickbus.internal.spi.Internals;
import io.tickbus.internal.util.Nap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The messages that the game posts during a replay, as a drain finds them at the head of the inbox. */
final class LiveMessages {
    private static final Internals INTERNALS = Internals.get();
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long NAP_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

    private final Inbox inbox;
    private final Roles roles;
    private final Outcome outcome;
    /** How long to wait for a message that has been posted, but is held up by an upstream inbox. */
    private final long upstreamPatienceNanos;

    /** How many at the head were queued before the replay's first frame, and are to be dropped. */
    private long stale;
    /** How many messages the drain under way has delivered, from here or not. */
    int delivered;

    LiveMessages(Inbox inbox, Roles roles, Outcome outcome) {
        this.inbox = inbox;
        this.roles = roles;
        this.outcome = outcome;
        upstreamPatienceNanos = Math.max(PATIENCE_NANOS, INTERNALS.closeTimeoutNanos(INTERNALS.busOf(inbox)));
    }

    void markAllStale() {
        stale = inbox.backlog();
    }

    /** Drops the stale messages up to the next one that changes a retained value of this topic, and that one too. */
    void passRetaining(Feed feed, Topic<?> topic) {
        for (boolean passed = false; !passed && stale > 0; stale--) {
            Message<?> head = feed.peek();
            if (head == null) {
                return;
            }
            passed = head.topic() == topic && (INTERNALS.isRetained(head) || INTERNALS.isForget(head));
            feed.skip();
        }
    }

    private @Nullable Message<?> peek(Feed feed) {
        Message<?> head = feed.peek();
        for (; stale > 0 && head != null; stale--) {
            feed.skip();
            head = feed.peek();
        }
        return head;
    }

    /** Drops the live inputs that are at the head now, and no newer ones, so that a flood cannot hold the drain. */
    @Nullable
    Message<?> peekPastInputs(Feed feed) {
        Message<?> head = peek(feed);
        if (head == null || !roles.isInput(head)) {
            return head;
        }
        for (long left = inbox.backlog(); left > 0 && head != null && roles.isInput(head); left--) {
            feed.skip();
            head = feed.peek();
        }
        return head == null || roles.isInput(head) ? null : head;
    }

    /** Returns the next message that is to be compared, or null if none comes in time. It delivers the uncompared. */
    @Nullable
    Message<?> awaitCompared(Feed feed) {
        long waited = 0;
        for (Message<?> head = peek(feed); outcome.isPlaying() && !feed.mustStop(); head = peek(feed)) {
            if (head == null) {
                if (waited > (inbox.backlog() > 0 ? upstreamPatienceNanos : PATIENCE_NANOS)) {
                    return null;
                }
                long start = System.nanoTime();
                Nap.sleep(NAP_NANOS);
                waited += System.nanoTime() - start;
            } else if (roles.isInput(head)) {
                feed.skip();
            } else if (roles.isUncompared(head)) {
                take(feed);
            } else {
                return head;
            }
        }
        return null;
    }

    /** Delivers the uncompared messages that are queued now, and returns the first other one if that is not an input. */
    @Nullable
    Message<?> takeUncompared(Feed feed) {
        for (long left = inbox.backlog(); left > 0 && !feed.mustStop(); left--) {
            Message<?> head = peekPastInputs(feed);
            if (head == null || !roles.isUncompared(head)) {
                return head;
            }
            take(feed);
        }
        return null;
    }

    /** Delivers all but the inputs, with as many follow-ups as an ordinary drain would. */
    void takeAll(Feed feed) {
        long most = inbox.backlog() + INTERNALS.capacity(INTERNALS.busOf(inbox));
        for (long left = most; left > 0 && !feed.mustStop(); ) {
            if (!takeKept(feed)) {
                if (peekPastInputs(feed) == null) {
                    return;
                }
                take(feed);
                left--;
            }
        }
    }

    boolean takeKept(Feed feed) {
        boolean taken = feed.deliverKept();
        delivered += taken ? 1 : 0;
        return taken;
    }

    void take(Feed feed) {
        delivered++;
        feed.take();
    }
}
