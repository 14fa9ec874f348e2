package io.tickbus.aeron.internal.session;

import io.tickbus.Topic;
import io.tickbus.internal.util.Text;
import io.tickbus.record.internal.rows.CodecException;

/**
 * Decides what becomes of a peer whose row is sound, but cannot be posted. That ends the connection, since nothing is
 * lost without a {@code LEFT}. But a retained value would come again at each joining, and keep the two apart for ever.
 * So among the values that a peer starts with, it is passed over, with one report for its topic.
 */
final class Unreadable {
    private final Home home;
    /** Whether it has been reported, for each topic of each peer that has had such a value. */
    private final Recent<Source, Boolean> seen = new Recent<>();

    private record Source(long instance, String topic) {}

    Unreadable(Home home) {
        this.home = home;
    }

    /** Returns if the value, which is among a peer's first, is passed over. */
    void passOver(Hello peer, Topic<?> topic, CodecException failure) throws CodecException {
        Source source = new Source(peer.instance(), topic.name());
        Boolean reported = seen.get(source);
        if (reported == null && peer.version() == Hello.FORM) {
            seen.put(source, false);
            throw failure; // that version does not say where those values end, so this may be a later message
        }
        if (reported == null || !reported) {
            seen.put(source, true);
            home.report(new CodecException(Text.quote(peer.name())
                    + " has joined without a retained value, and any like it: " + failure.getMessage()));
        }
    }
}
