package io.tickbus.record.internal.file;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.internal.spi.Internals;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets a snapshot know that a checkpoint's saver or loader is calling it. The stream cannot tell, since the game may
 * have wrapped it.
 */
public final class InCheckpoint {
    private static final ThreadLocal<@Nullable InCheckpoint> CURRENT = new ThreadLocal<>();

    public final Inbox inbox;
    /** The last snapshot that the loader has read. */
    public @Nullable SnapshotReader snapshot;

    private InCheckpoint(Inbox inbox) {
        this.inbox = inbox;
    }

    /** Returns the bus's retained values at the checkpoint, those of queued messages included, if a snapshot told them. */
    public @Nullable List<Message<?>> latest() throws IOException {
        return snapshot == null ? null : snapshot.latest();
    }

    /** A saver or a loader, with its stream. */
    @FunctionalInterface
    public interface Call {
        void run() throws IOException;
    }

    public static InCheckpoint run(Inbox inbox, Call call) throws IOException {
        InCheckpoint outer = CURRENT.get();
        InCheckpoint checkpoint = new InCheckpoint(inbox);
        CURRENT.set(checkpoint);
        try {
            call.run();
        } finally {
            CURRENT.set(outer);
        }
        return checkpoint;
    }

    /** Returns the checkpoint of this bus that the calling thread is saving or loading, if there is one. */
    public static @Nullable InCheckpoint on(Bus bus) {
        InCheckpoint checkpoint = CURRENT.get();
        return checkpoint != null && Internals.get().busOf(checkpoint.inbox) == bus ? checkpoint : null;
    }
}
