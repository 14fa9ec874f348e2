package io.tickbus.record;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import io.tickbus.record.internal.file.RecordingFile;
import io.tickbus.record.internal.replay.Options;
import io.tickbus.record.internal.replay.ReplayTap;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a game live through a recording again, with its own loop.
 *
 * <pre>{@code
 * try (Replay replay = Replay.start(main, file)) {
 *     for (update(); replay.isPlaying(); update()) {
 *         main.drain();
 *     }
 *     replay.divergence().ifPresent(System.out::println);
 * }
 * }</pre>
 *
 * <p>That loop also runs the {@code update} after the last drain, in which the recorded game may have crashed.
 *
 * <p>The inbox gets the {@linkplain Recorder.Builder#inputs inputs} from the file, each at its recorded place, and drops
 * live ones. Other inboxes and workers get the live ones only. The game must post every other message again, and each
 * is compared before it is delivered. A drain takes and returns what it did in the recording, whatever its limit or
 * time, and waits up to a second for a message that is due and missing.
 *
 * <p>The first difference ends the replay, as the last frame does. From there on the inbox is an ordinary one. A
 * last frame that never ended is played too, so a hang happens again.
 *
 * <p>{@code Bus.retained} sees the live inputs too, while {@code subscribeRetained} on the inbox gets the recorded
 * ones. What {@code settle} returns is not recorded. Timer IDs are safe to post, since a game that makes the same calls
 * on a new bus gets the same ones.
 */
public final class Replay implements AutoCloseable {
    private final ReplayTap tap;

    private Replay(ReplayTap tap) {
        this.tap = tap;
    }

    /** Starts to describe a replay on this inbox. */
    @CheckReturnValue
    public static Builder of(Inbox inbox) {
        return new Builder(Objects.requireNonNull(inbox, "inbox"));
    }

    /** Replays a file from its start, with no options, as {@link Builder#start} does. */
    public static Replay start(Inbox inbox, Path file) throws IOException {
        return of(inbox).start(file);
    }

    /** Tells whether frames are left, no difference has ended it, and the inbox is open. Any thread may ask. */
    @CheckReturnValue
    public boolean isPlaying() {
        return tap.outcome().isPlaying();
    }

    /** Returns the first difference, if there has been one. A message that cannot be read is one too. */
    @CheckReturnValue
    public Optional<Divergence> divergence() {
        return Optional.ofNullable(tap.outcome().divergence()).map(Divergence::new);
    }

    /** Returns the number of the next frame to be played, or of the one under way or that ended it by a difference. */
    @CheckReturnValue
    public long frame() {
        return tap.outcome().frame();
    }

    /** Ends the replay and closes the file. Any thread may call this, and again. */
    @Override
    public void close() throws IOException {
        tap.close();
    }

    /** Reads what a {@link Recorder.Saver} wrote, and puts the game in that state. */
    @FunctionalInterface
    public interface Loader {
        /** Reads the saver's bytes, after which the stream ends. It is valid until this returns, and need not be closed. */
        void load(InputStream in) throws IOException;
    }

    /** How to replay. */
    public static final class Builder {
        private final Inbox inbox;
        private final Set<String> ignored = new HashSet<>();
        private long from;
        private @Nullable Loader loader;
        private boolean keepsPlaying;
        private Codecs codecs = Codecs.builder().build();

        private Builder(Inbox inbox) {
            this.inbox = inbox;
        }

        /**
         * Starts at the last {@linkplain Recorder#checkpoint checkpoint} at or before a frame, or else at the first. So
         * {@code Long.MAX_VALUE} gives the last. A long file takes no longer, and frames keep their numbers.
         *
         * <p>{@link #start} calls the loader, which may drain to rebuild the game's views. The workers then get up to
         * a second to come to rest, and whatever is queued in this inbox is dropped. The messages that it had yet to
         * take at the checkpoint come from the file.
         *
         * <p>The loader must restore the game's scopes too: pause those that were paused, and open the from-now scopes
         * in the order that they had. Values that were retained past the inbox's place are posted again after the
         * loader, unless they are inputs. So it must have made the entities that they refer to, or this checkpoint is
         * refused. If the checkpoint is damaged, the frames and checkpoints before it still play.
         */
        public Builder from(long frame, Loader loader) {
            this.loader = Objects.requireNonNull(loader, "loader");
            from = frame;
            return this;
        }

        /**
         * Delivers these topics live and does not compare them, so that a game with added debug messages still replays.
         * What the file has of them is passed over. Calls add up. A topic that is in the checksums of an inputs-only
         * recording cannot be ignored.
         */
        public Builder ignore(Topic<?>... topics) {
            List.of(topics).forEach(topic -> ignored.add(topic.name()));
            return this;
        }

        /**
         * Notes the first difference and goes on, so that a fix can be tried on a tester's file. The inputs keep coming
         * in their frames, to the end. The game's own messages are delivered as they come, and a drain returns how many
         * it delivered.
         */
        public Builder keepPlaying() {
            keepsPlaying = true;
            return this;
        }

        /** Sets the rules for objects. A stand-in is resolved just before its message is delivered. */
        public Builder codecs(Codecs codecs) {
            this.codecs = Objects.requireNonNull(codecs, "codecs");
            return this;
        }

        /**
         * Reads through the file, and replays its frames from the inbox's next drain on. Without {@link #from}, the game
         * must be in the state that it was in when the recording started.
         *
         * @throws IOException as {@link Recording#open} or the loader does; without {@code from}, if the file has been
         *     trimmed; with it, if the file has no checkpoint or the one that is wanted is damaged
         * @throws IllegalStateException if the inbox is being recorded or replayed already
         */
        public Replay start(Path file) throws IOException {
            Options options = new Options(loader, ignored, keepsPlaying, codecs);
            RecordingFile opened = loader == null ? RecordingFile.open(file) : RecordingFile.openFrom(file, from);
            try {
                return new Replay(ReplayTap.start(inbox, opened, options));
            } catch (IOException | RuntimeException | Error failure) {
                opened.close();
                throw failure;
            }
        }
    }
}
