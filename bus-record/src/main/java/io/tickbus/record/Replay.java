package io.tickbus.record;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.Inbox;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.replay.ReplayTap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/**
 * Makes a game live through a recording again, with its own loop.
 *
 * <pre>{@code
 * try (Replay replay = Replay.start(main, file)) {
 *     while (replay.isPlaying()) {
 *         update();
 *         main.drain();
 *     }
 *     replay.divergence().ifPresent(System.out::println);
 * }
 * }</pre>
 *
 * <p>The inbox gets the {@linkplain Recorder.Builder#inputs inputs} from the file, each at its recorded place, and drops
 * live ones. Other inboxes and workers get the live ones only. The game must post every other message again, and each
 * is compared before it is delivered. A drain takes and returns what it did in the recording, whatever its limit or
 * time, and waits up to a second for a message that is due and missing.
 *
 * <p>The first difference ends the replay, as the last frame does. From there on the inbox is an ordinary one.
 */
public final class Replay implements AutoCloseable {
    private final ReplayTap tap;

    private Replay(ReplayTap tap) {
        this.tap = tap;
    }

    /**
     * Reads through the file, and replays its whole frames from the inbox's next drain on. The game must be in the state
     * that it was in when the recording started.
     *
     * @throws IOException as {@link Recording#open} does
     * @throws IllegalStateException if the inbox is being recorded or replayed already
     */
    public static Replay start(Inbox inbox, Path file) throws IOException {
        Objects.requireNonNull(inbox, "inbox");
        RecordingFile opened = RecordingFile.open(file);
        try {
            return new Replay(ReplayTap.start(inbox, opened));
        } catch (IOException | RuntimeException failure) {
            opened.close();
            throw failure;
        }
    }

    /** Tells whether frames are left, nothing has differed, and the inbox is open. Any thread may ask. */
    @CheckReturnValue
    public boolean isPlaying() {
        return tap.isPlaying();
    }

    /** Returns the difference that ended the replay, if one did. A message that cannot be read is one too. */
    @CheckReturnValue
    public Optional<Divergence> divergence() {
        return Optional.ofNullable(tap.divergence()).map(Divergence::new);
    }

    /** Ends the replay and closes the file. Any thread may call this, and again. */
    @Override
    public void close() throws IOException {
        tap.close();
    }
}
