package io.tickbus.aeron.internal.session;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.tickbus.Topic;
import io.tickbus.aeron.internal.transport.Incoming;
import io.tickbus.internal.util.Text;
import io.tickbus.record.internal.rows.ByteReader;
import io.tickbus.record.internal.rows.CodecException;
import io.tickbus.record.internal.rows.Printable;
import io.tickbus.record.internal.rows.TopicSchema;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One connection, from its greeting to its end. A connection is never resumed: whatever goes wrong ends it, and the
 * connector starts another. So a peer's messages have no gap, and nothing is lost without a {@code LEFT}.
 *
 * <p>Both sides take the same steps. Each sends a {@code HELLO}, then offers the topics that the other's asks for, then
 * accepts the other's offer. It has joined when it reads the other's {@code ACCEPT}. Either side ends with a {@code BYE}
 * or a {@code REFUSE}, which the other answers with a {@code BYE} once it has posted all that came before.
 */
final class Peer {
    private static final long LEAST_HANDSHAKE = SECONDS.toNanos(5);
    private static final long FAREWELL = SECONDS.toNanos(2);
    private static final int FRAMES_A_TURN = 8;

    enum State {
        /** Waits for the {@code HELLO}. */
        GREETING,
        /** Waits for its side to {@link #admit} or {@link #refuse} it. */
        INTRODUCED,
        /** Checks the topics that are offered. */
        CHECKING,
        /** Has accepted, and waits to be accepted. */
        ACCEPTED,
        JOINED,
        /** Has sent its last frame, and waits for the other side's. */
        LEAVING,
        GONE
    }

    /** How a listener answers a connector, which it can only once that has said where it reads. */
    interface Replies {
        Link open(Incoming from, Hello.WayBack wayBack, long now) throws CodecException;
    }

    private final Home home;
    private final Replies replies;
    private final ByteReader frame = new ByteReader();
    private State state = State.GREETING;
    private @Nullable Incoming incoming;
    private @Nullable Link link;
    private @Nullable Hello hello;
    private @Nullable RowsIn rows;
    private long now;
    private long heardAt;
    /** When the handshake or the farewell began. */
    private long since;

    private long farewellNanos = FAREWELL;
    private boolean hasSaidLast;
    private boolean owesLeft;
    private boolean blocked;
    private boolean refused;

    Peer(Home home, @Nullable Incoming incoming, @Nullable Link link, Replies replies, long now) {
        this.home = home;
        this.incoming = incoming;
        this.link = link;
        this.replies = replies;
        restartClock(now);
    }

    void restartClock(long time) {
        now = time;
        heardAt = time;
        since = time;
    }

    void hearFrom(Incoming stream) {
        incoming = stream;
    }

    /** Takes one turn, and returns more than 0 if anything but a beat came or went. */
    int work(long time) {
        now = time;
        try {
            int work = read();
            work += link == null ? 0 : link.work(now);
            watch();
            return work;
        } catch (CodecException malformed) {
            home.counters.malformed.incrementAndGet();
            reject("got a malformed message from " + them() + ": " + malformed.getMessage());
        } catch (RuntimeException failure) {
            reject("could not go on with " + them() + ": " + Printable.of(failure.toString()));
        }
        return 1;
    }

    private int read() throws CodecException {
        if (incoming == null || state == State.INTRODUCED) {
            return 0;
        }
        if (state == State.GONE) {
            incoming.discard();
            return 0;
        }
        int work = 0;
        for (int frames = 0; frames < FRAMES_A_TURN && state != State.INTRODUCED && !hasSaidLast; frames++) {
            blocked = rows != null && !rows.post();
            if (blocked || !incoming.next()) {
                break;
            }
            heardAt = now;
            if (incoming.isBroken()) {
                throw new CodecException("a frame is cut short, or past the limit of " + Incoming.MAX_FRAME + " bytes");
            }
            int type = frame.wrap(incoming.bytes(), 0, incoming.length()).getByte();
            take(type, incoming);
            work += type == Frame.BEAT ? 0 : 1;
        }
        if (blocked) {
            heardAt = now; // its silence is of our making
        }
        return work;
    }

    private void take(int type, Incoming from) throws CodecException {
        if (link == null && !from.isFromStart()) {
            if (type == Frame.BEAT) {
                link = replies.open(from, Hello.WayBack.read(frame), now);
                leave(Frame.BYE, us() + " has restarted");
            }
        } else if (type == Frame.BYE || type == Frame.REFUSE) {
            hearLast(type, Frame.readReason(frame));
        } else if (type == Frame.HELLO && state == State.GREETING) {
            greet(Hello.read(frame), from);
        } else if (type == Frame.TOPIC && state == State.CHECKING) {
            check(TopicSchema.read(frame));
        } else if (type == Frame.OFFERED && state == State.CHECKING) {
            state = State.ACCEPTED;
            link().accept(hello());
        } else if (type == Frame.ACCEPT && state == State.ACCEPTED) {
            join();
        } else if (type == Frame.ROWS && rows != null) {
            rows.begin(frame);
        } else if (type != Frame.BEAT && state != State.LEAVING) {
            throw new CodecException("a frame of type " + type + " is out of place");
        }
    }

    private void greet(Hello theirs, Incoming from) throws CodecException {
        if (link == null) {
            link = replies.open(from, theirs.wayBack(), now);
            link.sendHello();
        }
        link.keepPaceWith(theirs);
        hello = theirs;
        state = State.INTRODUCED;
        since = now;
        if (theirs.version() != Hello.VERSION) {
            refuse(us() + " speaks version " + Hello.VERSION + " of the wire format and " + them() + " version "
                    + theirs.version() + "; give both the same release of bus-aeron");
        }
    }

    void admit() {
        state = State.CHECKING;
        link().offerTopicsTo(hello());
    }

    private void check(TopicSchema offered) throws CodecException {
        Topic<?> topic = home.received(offered.name());
        if (topic == null) {
            throw new CodecException(offered.describe(null) + " is not among those received");
        }
        try {
            offered.checkReadableAs(TopicSchema.of(topic));
        } catch (CodecException clash) {
            refuse(us() + " cannot read what " + them() + " sends: " + clash.getMessage());
        }
    }

    private void join() {
        rows = new RowsIn(home, hello().name());
        if (!home.settings.site().listens()) {
            rows.forgetEarlierValues();
        }
        state = State.JOINED;
        owesLeft = true;
        home.roster.joined(hello());
    }

    private void hearLast(int type, String reason) {
        hasSaidLast = true;
        if (state == State.LEAVING) {
            postLeft(us() + " closed");
            return;
        }
        if (type == Frame.REFUSE && hello != null && !owesLeft) {
            refused = true;
            home.roster.refused(hello, reason);
        }
        drop(reason);
    }

    private void watch() {
        if (state == State.GONE) {
            return;
        }
        Throwable unsent = link == null ? null : link.failure();
        if (state == State.LEAVING) {
            if (hasSaidLast && link().outgoing().queued() == 0) {
                end("", false);
            } else if (now - since > farewellNanos || isSilent() || (incoming != null && incoming.hasEnded())) {
                end(us() + " closed before " + them() + " had confirmed all its messages", true);
            }
        } else if (unsent != null) {
            String reason = us() + " could not send a message to " + them() + ": " + unsent.getMessage();
            refused = true; // a retained value would fail again at once
            postLeft(reason);
            leave(Frame.BYE, reason);
            home.report(unsent);
        } else if (incoming != null && incoming.hasEnded()) {
            end(them() + " dropped the connection, as it does to a peer that is silent or too far behind", true);
        } else if (link != null && link.isTooFarBehind(now)) {
            drop(them() + " fell too far behind, with " + link.outgoing().queued() + " bytes waiting for it");
        } else if (state == State.JOINED && isSilent()) {
            drop(them() + " was silent for " + NANOSECONDS.toMillis(silentFor()) + " ms");
        } else if (state != State.JOINED && now - since > Math.max(LEAST_HANDSHAKE, home.peerTimeoutNanos())) {
            end("", true);
        }
    }

    private void reject(String what) {
        if (state == State.JOINED) {
            drop(us() + " " + what);
        } else if (hello != null && state != State.LEAVING && state != State.GONE) {
            refuse(us() + " " + what);
        } else {
            end(us() + " " + what, true);
        }
    }

    void refuse(String reason) {
        refused = true;
        home.roster.refused(hello(), Printable.of(reason));
        leave(Frame.REFUSE, reason);
    }

    /** Ends the connection without what is queued for it. */
    void drop(String reason) {
        postLeft(reason);
        if (link != null) {
            link.dropQueue();
        }
        leave(Frame.BYE, reason);
    }

    /** Ends the connection once the peer has all that is queued for it, or the time is up. */
    void close(long time, long timeoutNanos) {
        now = time;
        if (state == State.ACCEPTED || state == State.JOINED) {
            farewellNanos = timeoutNanos;
            leave(Frame.BYE, us() + " closed");
        } else if (state != State.LEAVING) {
            end("", true);
        } else if (link().outgoing().queued() == 0) {
            farewellNanos = Math.min(farewellNanos, waitedFor() + FAREWELL / 8);
        }
    }

    private void leave(int type, String reason) {
        rows = null;
        blocked = false;
        if (link == null) {
            end(reason, true);
        } else {
            link.sendLast(type, reason);
            state = State.LEAVING;
            since = now;
        }
    }

    /** Ends the connection now, with no word to the peer. */
    void end(String reason, boolean atOnce) {
        Link ending = link;
        link = null;
        rows = null;
        blocked = false;
        state = State.GONE;
        postLeft(reason);
        if (ending != null) {
            ending.close(atOnce);
        }
    }

    private void postLeft(String reason) {
        if (owesLeft) {
            owesLeft = false;
            home.roster.left(hello(), Printable.of(reason));
        }
    }

    private String us() {
        return Text.quote(home.settings.name());
    }

    private String them() {
        return hello == null ? "a peer" : Text.quote(hello.name());
    }

    State state() {
        return state;
    }

    /** Tells whether it has been admitted, and so has the use of its name. */
    boolean holdsName() {
        return state == State.CHECKING || state == State.ACCEPTED || state == State.JOINED;
    }

    Hello hello() {
        return Objects.requireNonNull(hello);
    }

    Link link() {
        return Objects.requireNonNull(link);
    }

    boolean hasLink() {
        return link != null;
    }

    @Nullable
    Incoming incoming() {
        return incoming;
    }

    private boolean isSilent() {
        return silentFor() > home.peerTimeoutNanos();
    }

    long silentFor() {
        return now - heardAt;
    }

    /** Returns how long the handshake has taken so far. */
    long waitedFor() {
        return now - since;
    }

    /** Tells whether its messages wait for room on the bus. */
    boolean isBlocked() {
        return blocked;
    }

    boolean wasRefused() {
        return refused;
    }
}
