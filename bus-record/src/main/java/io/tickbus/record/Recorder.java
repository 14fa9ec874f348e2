package io.tickbus.record;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import io.tickbus.record.internal.capture.RecorderTap;
import io.tickbus.record.internal.file.Setup;
import io.tickbus.record.internal.file.Trimmer;
import io.tickbus.record.internal.rows.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Writes what one inbox takes to a file, frame by frame, for a {@link Replay} or a {@link Recording}.
 *
 * <pre>{@code
 * try (Recorder recorder = Recorder.of(main).inputs(Key.TOPIC).start(file)) {
 *     while (running) {
 *         update();
 *         main.drain();
 *     }
 * }
 * }</pre>
 *
 * <p>Each drain is a frame, an empty one too. So is a whole {@code settle}, or an {@code advance} that drains. The
 * draining thread never waits for the disk, and makes no garbage for primitives and enums. A thread of the recorder's
 * own writes each frame within a second, even one that never ends, so a process that hangs or dies leaves a file that
 * opens. {@code System.exit}, Ctrl-C and SIGTERM lose no frame: from then on, each drain does wait for the disk.
 *
 * <p>If the disk is full or stalls, the recording stops and the game goes on. That is reported once, as a handler's
 * failure is, perhaps on the recorder's thread. The frames before it stay readable. An object that cannot be stored
 * only leaves a gap, and is reported once for its topic.
 *
 * <p>A replay does not compare such a gap, and diverges there if it needed the message as an input. A disk counts as
 * stalled once it is 32 MB behind. After a power failure, the file has what the operating system had put on the disk.
 */
public final class Recorder implements AutoCloseable {
    private final RecorderTap tap;

    private Recorder(RecorderTap tap) {
        this.tap = tap;
    }

    /** Starts to describe a recording of this inbox. */
    @CheckReturnValue
    public static Builder of(Inbox inbox) {
        return new Builder(Objects.requireNonNull(inbox, "inbox"));
    }

    /**
     * Puts a saved game in the recording, for a replay to {@linkplain Replay.Builder#from start from}. Call it on the
     * game's thread, between drains, at the top of the loop. It does not wait for the disk.
     *
     * <p>Messages that are posted but not yet taken belong to the checkpoint, so it needs no {@code settle}. A
     * {@link Snapshot} that the saver writes keeps the IDs of the timers, and holds the retained values as of this
     * inbox's place. If the saver throws, so does this, and the recording goes on without the checkpoint.
     *
     * <p>In a replay, only the recorded inbox gets those queued messages again. So let the workers come to rest first
     * if you save their state, or if their replies are compared.
     *
     * @return false if a loader could not rebuild this moment, so try again in the next frame. That is so while a paused
     *     scope keeps messages, or a resumed scope or a retained subscription has yet to get some. It is so while a
     *     queued message is older than a from-now scope, if that has closed again or a retained value or a forget is
     *     queued. It is also false while over 256 MiB of checkpoints wait for the disk. The saver is then not called,
     *     unless the cause arose while it ran
     * @throws IOException if the saver writes over 256 MiB, or the recording has stopped or been closed
     * @throws IllegalStateException inside a drain of the inbox, or if the saver drains it
     */
    public boolean checkpoint(Saver saver) throws IOException {
        return tap.checkpoint(Objects.requireNonNull(saver, "saver"));
    }

    /**
     * Returns once the operating system has all that is recorded so far, with a frame that is under way. Any thread may call this.
     *
     * @throws IOException if the recording has stopped, or the disk takes longer than the bus's {@code closeTimeout}
     */
    public void flush() throws IOException {
        tap.flush();
    }

    /**
     * Completes the file and waits for it, as {@link #flush} does. Any thread may call this, and again. In a handler of
     * the inbox it ends the frame there; from another thread it keeps what there is of a frame that is under way. Closing the inbox
     * completes the file too, but does not wait.
     *
     * @throws IOException if the disk takes too long, unless the recording had stopped and been reported by then
     */
    @Override
    public void close() throws IOException {
        tap.close();
    }

    @Override
    public String toString() {
        return tap.toString();
    }

    /** Writes all that the game's rules depend on, for a {@link Replay.Loader} to read. */
    @FunctionalInterface
    public interface Saver {
        /** Writes to memory. The stream need not be closed, and takes nothing once this has returned. */
        void save(OutputStream out) throws IOException;
    }

    /** What to record. Calls add up. */
    public static final class Builder {
        private final Inbox inbox;
        private final Set<String> inputs = new HashSet<>();
        private final Set<String> excluded = new HashSet<>();
        private final Map<String, String> notes = new LinkedHashMap<>();
        private boolean inputsOnly;
        private int keepLast;
        private Codecs codecs = Codecs.builder().build();

        private Builder(Inbox inbox) {
            this.inbox = inbox;
        }

        /**
         * Names the topics that come from outside the game's own logic: keys, the network, frame times, and whatever
         * another thread posts. A replay takes these from the file, and compares all others.
         */
        public Builder inputs(Topic<?>... topics) {
            return add(topics, inputs, excluded);
        }

        /**
         * Names topics to neither store nor compare. The file only counts their messages, and a replay delivers them
         * live. The game's logic must not depend on them.
         */
        public Builder exclude(Topic<?>... topics) {
            return add(topics, excluded, inputs);
        }

        private Builder add(Topic<?>[] topics, Set<String> to, Set<String> other) {
            List<String> names = List.of(topics).stream().map(Topic::name).toList();
            for (String name : names) {
                if (other.contains(name)) {
                    throw new IllegalArgumentException("topic " + Printable.quote(name)
                            + " is both an input and excluded; make it one of the two");
                }
            }
            to.addAll(names);
            return this;
        }

        /**
         * Stores only the inputs, and for each frame a checksum of the rest. The file is far smaller, and a replay can
         * name the frame that differs but not the message.
         */
        public Builder inputsOnly() {
            inputsOnly = true;
            return this;
        }

        /**
         * Keeps the file small, by cutting off all before the nth latest {@linkplain Recorder#checkpoint checkpoint}. It is a
         * good recording at every instant, and frames keep their numbers. Each cut copies the rest to a second file in
         * the same folder, on a thread of its own, which then takes the first one's name.
         *
         * <p>So the disk needs room for two. The second file is {@code tickbus-NUMBER.part}, and a killed process may
         * leave it behind for you to delete. On Windows a cut waits for the next checkpoint if someone has the
         * recording open. Five failed cuts in a row are reported. A trimmed file has no frames before {@link
         * Recording#firstFrame}, and can only be replayed with {@link Replay.Builder#from}.
         *
         * @param checkpoints n, which is 1 or more
         */
        public Builder keepLast(int checkpoints) {
            if (checkpoints < 1) {
                throw new IllegalArgumentException(
                        "keepLast " + checkpoints + " is too few; keep 1 or more checkpoints");
            }
            keepLast = checkpoints;
            return this;
        }

        /** Sets the rules for objects. Give the same ones to whatever reads the file. */
        public Builder codecs(Codecs codecs) {
            this.codecs = Objects.requireNonNull(codecs, "codecs");
            return this;
        }

        /**
         * Stores something that the game needs to start again, such as its seed, for {@link Recording#notes}. It
         * replaces a note with the same key. There may be 1,024 notes, of 1 MB in all.
         */
        public Builder note(String key, String value) {
            Map<String, String> all = new LinkedHashMap<>(notes);
            all.put(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
            long bytes = all.entrySet().stream()
                    .mapToLong(note -> (note.getKey() + note.getValue()).getBytes(StandardCharsets.UTF_8).length)
                    .sum();
            if (all.size() > Setup.MAX_NOTES || bytes > Setup.MAX_NOTE_BYTES) {
                throw new IllegalArgumentException("note " + Printable.quote(key) + " makes " + all.size()
                        + " notes of " + bytes + " bytes, past the limit of " + Setup.MAX_NOTES + " notes or "
                        + Setup.MAX_NOTE_BYTES + " bytes; post large data as an input");
            }
            notes.put(key, value);
            return this;
        }

        /**
         * Creates the file, and records from the inbox's next drain on. The first call in a JVM takes some tenths of a
         * second, so that no frame has to.
         *
         * @throws FileAlreadyExistsException rather than overwrite a file
         * @throws IllegalStateException if the inbox is being recorded or replayed already
         */
        public Recorder start(Path file) throws IOException {
            Setup setup = new Setup(inputsOnly, notes, inputs, excluded);
            OutputStream stream = create(file);
            try {
                OutputStream out = keepLast == 0 ? stream : new Trimmer(file, stream, keepLast);
                return new Recorder(RecorderTap.start(inbox, setup, codecs, file, out));
            } catch (IOException | RuntimeException failure) {
                try (stream) {
                    Files.delete(file);
                } catch (IOException also) {
                    failure.addSuppressed(also);
                }
                throw failure;
            }
        }

        private static OutputStream create(Path file) throws IOException {
            try {
                return Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
            } catch (FileAlreadyExistsException exists) {
                throw new FileAlreadyExistsException(
                        file.toString(), null, "it exists, and a recorder overwrites nothing; choose another name");
            }
        }
    }
}
