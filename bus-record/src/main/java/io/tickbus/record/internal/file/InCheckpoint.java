package io.tickbus.record.internal.file;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.internal.spi.Internals;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Lets a snapshot know that a checkpoint's saver or loader is calling it. The stream cannot tell, since the game may
 * have wrapped it.
 */
public final class InCheckpoint {
    private static final ThreadLocal<@Nullable Inbox> INBOX = new ThreadLocal<>();

    private InCheckpoint() {}

    /** A saver or a loader, with its stream. */
    @FunctionalInterface
    public interface Call {
        void run() throws IOException;
    }

    public static void run(Inbox inbox, Call call) throws IOException {
        Inbox outer = INBOX.get();
        INBOX.set(inbox);
        try {
            call.run();
        } finally {
            INBOX.set(outer);
        }
    }

    /** Returns the inbox of this bus whose checkpoint the calling thread is saving or loading, if there is one. */
    public static @Nullable Inbox on(Bus bus) {
        Inbox inbox = INBOX.get();
        return inbox != null && Internals.get().busOf(inbox) == bus ? inbox : null;
    }
}
