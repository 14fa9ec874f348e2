package io.tickbus.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.internal.command.Main;
import io.tickbus.record.internal.file.InCheckpoint;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** What must hold whatever a file's blocks contain. */
final class AnyFile {
    private static final Logger LOG = Logger.getLogger("io.tickbus");

    private static final Topic<Void> SURPLUS = Topic.named("any-file.surplus");

    private AnyFile() {}

    /** Reads blocks in every way, and fails on anything but messages or an {@link IOException}. */
    static boolean isRefused(int version, boolean snapshot, List<byte[]> bodies, Path scratch) throws IOException {
        Topics.declare();
        Topic.declare(VersionTwoTest.class);
        int topics = Topic.all().size();
        Bytes file = Bytes.header(version, snapshot ? 2 : 1);
        bodies.forEach(body -> file.block(new Bytes().raw(body)));
        Files.write(scratch, file.toArray());
        run("dump", scratch.toString());
        if (version > 1) {
            run("dump", "--where", "loot.name=gold", "--time", "0..", scratch.toString());
        }
        LOG.setLevel(Level.OFF);
        try {
            if (snapshot) {
                load(file.toArray());
            } else {
                replay(scratch);
                play(scratch);
            }
            return false;
        } catch (IOException refused) {
            assertThat(refused.getMessage()).doesNotContainPattern("\\p{Cc}");
            return true;
        } finally {
            LOG.setLevel(null);
            assertThat(Topic.all()).hasSize(topics);
        }
    }

    private static void load(byte[] snapshot) throws IOException {
        try (Bus bus = Bus.builder().capacity(16).build()) {
            Timeline timeline = bus.newTimeline();
            InCheckpoint.run(
                    bus.openInbox("main"), () -> Snapshot.read(new ByteArrayInputStream(snapshot), bus, timeline));
            timeline.cancelTarget(3);
            for (int timer = 0; timer < 20; timer++) {
                assertThat(timeline.remaining(bus.begin(SURPLUS).postAfter(timeline, 0)))
                        .isZero();
            }
            Snapshot.read(new ByteArrayInputStream(snapshot), VersionTwoTest.CODECS, bus, timeline);
        }
    }

    private static void play(Path file) throws IOException {
        try (Recording recording = Recording.open(file, VersionTwoTest.CODECS)) {
            assertThat(Films.play(recording)).hasSize((int) (recording.frames() - recording.firstFrame()));
            recording.seek((recording.firstFrame() + recording.frames()) / 2);
            Films.play(recording);
        }
    }

    /** A refusal here is not the answer, since a file with no checkpoint may still play. */
    private static void replay(Path file) {
        try (Bus bus = Bus.builder().capacity(16).build()) {
            Inbox main = bus.openInbox("main");
            Timeline timeline = bus.newTimeline();
            try (Replay replay = Replay.of(main)
                    .from(Long.MAX_VALUE, in -> Snapshot.read(in, bus, timeline))
                    .keepPlaying()
                    .codecs(VersionTwoTest.CODECS)
                    .start(file)) {
                while (replay.isPlaying()) {
                    bus.post(SURPLUS); // so that it never waits for a message
                    main.drain();
                }
            }
        } catch (IOException refused) {
            assertThat(refused.getMessage()).doesNotContainPattern("\\p{Cc}");
        }
    }

    private static void run(String... command) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Main.run(out, err, command);
        assertThat(out.toString(UTF_8)).doesNotContainPattern("[^ -~\n]");
        assertThat(err.toString(UTF_8)).matches("(tickbus: (?!java\\.|tools\\.|io\\.)\\P{Cc}*\\R)?");
    }
}
