package io.tickbus.aeron.internal.session;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.tickbus.Topic;
import io.tickbus.aeron.PeerEvent;
import io.tickbus.aeron.internal.transport.NoRoomException;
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
 * accepts the other's offer. It has joined when it reads the other's {@code ACCEPT}. Either side ends with a {@code BYE},
 * a {@code REFUSE} or a {@code KICK}, which the other answers with a {@code BYE} once it has posted all that came before.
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

    final Inlet inlet = new Inlet();

    private final Side side;
    private final Home home;
    private State state = State.GREETING;
    private @Nullable Link link;
    private @Nullable Seat seat;
    private @Nullable OwnValues own;
    private long now;
    /** When the handshake or the farewell began. */
    private long since;

    private long farewellNanos = FAREWELL;
    private boolean mayHaveMore;
    private boolean hasSaidLast;
    private boolean hasJoined;
    private boolean refused;

    /** A listener has no {@code link} until the connector has said where it reads. */
    Peer(Side side, @Nullable Link link, long now) {
        this.side = side;
        this.link = link;
        home = side.home;
        restartClock(now);
    }

    void restartClock(long time) {
        now = time;
        since = time;
        inlet.restartClock(time);
    }

    /** Takes one turn, and returns more than 0 if anything but a beat came or went. */
    int work(long time) {
        now = time;
        if (state == State.GONE) {
            inlet.discard();
            return 0;
        }
        try {
            int work = read();
            work += link == null ? 0 : link.work(now);
            if (state != State.GONE) {
                watch();
            }
            return work;
        } catch (CodecException malformed) {
            home.counters.malformed.incrementAndGet();
            reject(us() + " got a malformed message from " + them() + ": " + malformed.getMessage());
        } catch (NoRoomException full) {
            lackRoom();
        } catch (RuntimeException | OutOfMemoryError failure) {
            reject(us() + " could not go on with " + them() + ": " + Printable.of(failure.toString()));
        }
        return 1;
    }

    private int read() throws CodecException {
        int work = 0;
        int frames = 0;
        for (; frames < FRAMES_A_TURN && state != State.INTRODUCED && !hasSaidLast; frames++) {
            int type = inlet.next(now);
            if (type == Inlet.NOTHING) {
                break;
            }
            if (!inlet.takeRows(type)) {
                take(type, inlet.frame);
            }
            work += type == Frame.BEAT ? 0 : 1;
        }
        mayHaveMore = frames == FRAMES_A_TURN;
        return work;
    }

    /** Tells whether what it has sent may be waiting still, behind beats or for room on the bus. */
    boolean hasFramesWaiting() {
        return state != State.GONE && (mayHaveMore || inlet.isBlocked());
    }

    private void take(int type, ByteReader frame) throws CodecException {
        if (link == null && !inlet.incoming().isFromStart()) {
            if (type == Frame.BEAT) {
                link = side.linkTo(this, Hello.WayBack.read(frame), true, now);
                leave(Frame.BYE, us() + " has restarted");
            }
        } else if (type == Frame.BYE || type == Frame.REFUSE || (type == Frame.KICK && knowsKicks())) {
            hearLast(type, Frame.readReason(frame));
        } else if (type == Frame.HELLO && state == State.GREETING) {
            greet(Hello.read(frame));
        } else if (type == Frame.TOPIC && state == State.CHECKING) {
            check(TopicSchema.read(frame));
        } else if (type == Frame.OFFERED && state == State.CHECKING) {
            state = State.ACCEPTED;
            own = new OwnValues(home, hello());
            link().accept(seat(), own);
        } else if (type == Frame.ACCEPT && state == State.ACCEPTED) {
            inlet.postBy(new RowsIn(home, seat(), Objects.requireNonNull(own)));
            state = State.JOINED;
            hasJoined = true;
            home.roster.joined(seat(), side.address);
        } else if (type != Frame.BEAT && state != State.LEAVING) {
            throw new CodecException("a frame of type " + type + " is out of place");
        }
    }

    private void greet(Hello theirs) throws CodecException {
        String refusal = side.refusalOf(theirs);
        if (link == null) {
            link = side.linkTo(this, theirs.wayBack(), refusal != null, now);
            link.send(home.answer(theirs, refusal == null));
        }
        link.keepPaceWith(theirs);
        seat = new Seat(theirs);
        state = State.INTRODUCED;
        since = now;
        if (refusal != null) {
            refuse(refusal);
        }
    }

    void admit() {
        state = State.CHECKING;
        link().offerTopicsTo(hello());
    }

    private void check(TopicSchema offered) throws CodecException {
        Topic<?> topic = home.entranceOf(offered).topic;
        try {
            offered.checkReadableAs(TopicSchema.of(topic));
        } catch (CodecException clash) {
            refuse(us() + " cannot read what " + them() + " sends: " + clash.getMessage());
        }
    }

    private void hearLast(int type, String reason) {
        hasSaidLast = true;
        if (type == Frame.KICK) {
            home.roster.part();
        }
        if (state == State.LEAVING) {
            postLeft(us() + " closed");
            return;
        }
        if (type != Frame.BYE && seat != null && !hasJoined) {
            refused = true;
            home.roster.refused(hello(), reason);
        }
        drop(reason);
    }

    private void watch() {
        PeerEvent kick = seat == null ? null : seat.kick();
        Throwable unsent = link == null ? null : link.failure();
        if (state == State.LEAVING) {
            if (hasSaidLast && link().outgoing().queued() == 0) {
                end("", false);
            } else if (now - since > farewellNanos || isSilent() || inlet.hasEnded()) {
                end(us() + " closed before " + them() + " had confirmed all its messages", true);
            }
        } else if (kick != null && link().hasStopped()) {
            dismiss(kick.reason());
        } else if (unsent != null) {
            String reason = us() + " could not send a message to " + them() + ": " + unsent.getMessage();
            postLeft(reason);
            leave(Frame.BYE, reason);
        } else if (inlet.hasEnded()) {
            end(them() + " dropped the connection, as it does to a peer that is silent or too far behind", true);
        } else if (link != null && link.isTooFarBehind(now)) {
            drop(them() + " fell too far behind, with " + link.outgoing().queued() + " bytes waiting for it");
        } else if (state == State.JOINED && isSilent()) {
            drop(them() + " was silent for " + NANOSECONDS.toMillis(silentFor()) + " ms");
        } else if (state != State.JOINED && now - since > Math.max(LEAST_HANDSHAKE, home.peerTimeoutNanos())) {
            if (home.listens()) {
                reportUnjoined(them() + " did not finish joining within the peerTimeout of " + us());
            }
            end("", true);
        }
    }

    private void reject(String reason) {
        if (state == State.JOINED) {
            drop(reason);
        } else if (seat != null && state != State.LEAVING) {
            if (state == State.ACCEPTED) {
                link().dropQueue(); // or the refusal might wait behind rows that are held
            }
            refuse(reason);
        } else {
            if (home.listens() && state == State.GREETING) {
                reportUnjoined(reason);
            }
            end(reason, true);
        }
    }

    private void reportUnjoined(String reason) {
        if (seat == null) {
            home.roster.refusedStranger(inlet.incoming().image().sourceIdentity(), reason);
        } else {
            home.roster.refused(hello(), reason);
        }
    }

    /** Ends the connection, since shared memory cannot hold its streams. */
    void lackRoom() {
        refused = true;
        if (!home.listens()) {
            home.roster.refused(side.address, side.transport.space().shortageInWords());
        } else if (seat != null && state != State.LEAVING) {
            home.roster.refused(hello(), side.lackOfRoomFor(hello()));
        }
        end("", true);
    }

    void refuse(String reason) {
        refused = true;
        home.roster.refused(hello(), reason);
        leave(Frame.REFUSE, reason);
    }

    /** Tells a peer that has been kicked, now or on an earlier connection. Its {@code LEFT} has been posted. */
    void dismiss(String reason) {
        if (hasJoined) {
            link().dropQueue(); // it might not get to the end of that in time
        }
        leave(knowsKicks() ? Frame.KICK : hasJoined ? Frame.BYE : Frame.REFUSE, reason);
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
        inlet.postBy(null);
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
        inlet.postBy(null);
        state = State.GONE;
        postLeft(reason);
        if (ending != null) {
            ending.close(atOnce);
        }
    }

    private void postLeft(String reason) {
        if (hasJoined) {
            home.roster.left(seat(), reason);
        }
    }

    private String us() {
        return home.quotedName();
    }

    private String them() {
        return seat == null ? "a peer" : Text.quote(seat.name);
    }

    private boolean knowsKicks() {
        return seat != null && seat.peer.version() > Hello.FORM;
    }

    State state() {
        return state;
    }

    /** Tells whether it has been admitted, and so has the use of its name. */
    boolean holdsName() {
        return state == State.CHECKING || state == State.ACCEPTED || state == State.JOINED;
    }

    private Seat seat() {
        return Objects.requireNonNull(seat);
    }

    Hello hello() {
        return seat().peer;
    }

    Link link() {
        return Objects.requireNonNull(link);
    }

    boolean hasLink() {
        return link != null;
    }

    private boolean isSilent() {
        return silentFor() > home.peerTimeoutNanos();
    }

    long silentFor() {
        return inlet.silentFor(now);
    }

    /** Returns how long the handshake has taken so far. */
    long waitedFor() {
        return now - since;
    }

    boolean wasRefused() {
        return refused;
    }
}
