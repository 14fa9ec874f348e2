package io.tickbus.aeron.internal.session;

import io.tickbus.internal.util.Text;
import org.jspecify.annotations.Nullable;

/** Decides, from its greeting alone, whether a peer may learn anything of this bridge. */
final class Door {
    private final Home home;
    /** The last failure of {@code admit} by instance, since a refused connector tries again. */
    private final Recent<Long, Class<?>> failures = new Recent<>();

    Door(Home home) {
        this.home = home;
    }

    /** Returns why the peer is refused, or null if it is not. */
    @Nullable
    String refusalOf(Hello peer) {
        String them = Text.quote(peer.name());
        if (peer.form() != Hello.FORM) {
            return home.quotedName() + " greets in version " + Hello.FORM + " of the wire format and " + them
                    + " in version " + peer.form() + "; give both the same release of bus-aeron";
        }
        return admits(peer) ? null : home.quotedName() + " does not admit " + them + "; check the name and the ticket";
    }

    private boolean admits(Hello peer) {
        try {
            return home.settings.admit().test(peer.name(), peer.ticket().text());
        } catch (Throwable thrown) {
            if (!thrown.getClass().equals(failures.put(peer.instance(), thrown.getClass()))) {
                home.report(withoutItsWords(thrown, peer));
            }
            return false;
        }
    }

    /** A parser's message quotes what it was given, as may a cause's, and that is the ticket or a part of it. */
    private static RuntimeException withoutItsWords(Throwable thrown, Hello peer) {
        RuntimeException failure = new IllegalStateException("admit threw " + Text.classOf(thrown) + " about "
                + Text.quote(peer.name()) + ", who is refused; its message is left out, since it may show the ticket");
        failure.setStackTrace(thrown.getStackTrace());
        return failure;
    }
}
