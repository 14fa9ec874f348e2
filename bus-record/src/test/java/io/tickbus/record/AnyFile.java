package io.tickbus.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Topic;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.internal.command.Main;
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

    private AnyFile() {}

    /** Reads blocks in every way, and fails on anything but messages or an {@link IOException}. */
    static boolean isRefused(boolean snapshot, List<byte[]> bodies, Path scratch) throws IOException {
        Topics.declare();
        int topics = Topic.all().size();
        Bytes file = Bytes.header(1, snapshot ? 2 : 1);
        bodies.forEach(body -> file.block(new Bytes().raw(body)));
        if (!snapshot) {
            dump(Files.write(scratch, file.toArray()));
        }
        LOG.setLevel(Level.OFF);
        try {
            if (snapshot) {
                load(file.toArray());
            } else {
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
        try (Bus bus = Bus.create()) {
            Snapshot.read(new ByteArrayInputStream(snapshot), bus, bus.newTimeline());
        }
    }

    private static void play(Path file) throws IOException {
        try (Recording recording = Recording.open(file)) {
            assertThat(Films.play(recording)).hasSize((int) recording.frames());
            recording.seek(recording.frames() / 2);
            Films.play(recording);
        }
    }

    private static void dump(Path file) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Main.run(out, err, "dump", file.toString());
        assertThat(out.toString(UTF_8)).doesNotContainPattern("[^ -~\n]");
        assertThat(err.toString(UTF_8)).matches("(tickbus: (cannot read )?\"\\P{Cc}*\\R)?");
    }
}
