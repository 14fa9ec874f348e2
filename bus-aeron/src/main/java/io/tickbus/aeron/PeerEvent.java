package io.tickbus.aeron;

import io.tickbus.internal.util.Checks;
import io.tickbus.internal.util.Text;
import io.tickbus.record.internal.rows.Printable;

/**
 * A change in a bridge's peers, posted to its own bus on {@link Bridge#EVENTS}. It takes its place in the bus's order:
 * a peer's messages come after its {@code JOINED} and before its {@code LEFT}.
 *
 * @param peer the name that the other side gave itself, or its address if it never got to give one
 * @param kind what happened
 * @param reason why, on one line, for a person to read; empty for {@code JOINED}
 */
public record PeerEvent(String peer, Kind kind, String reason) {
    /** What can happen to a peer. */
    public enum Kind {
        /** Its retained values follow, and then its messages. What is posted here from now on reaches it. */
        JOINED,
        /** It closed, fell silent, or was dropped or kicked. Messages in either direction may be lost until it joins again. */
        LEFT,
        /** It did not join. A connector keeps trying, and a refusal for the same reason is not posted again. */
        REFUSED
    }

    /** Makes an event, as a test of a game may want to. */
    public PeerEvent {
        Checks.given(peer, "peer");
        Checks.given(kind, "kind");
        Checks.given(reason, "reason");
    }

    @Override
    public String toString() {
        return Text.quote(peer) + " " + kind + (reason.isEmpty() ? "" : ": " + Printable.of(reason));
    }
}
