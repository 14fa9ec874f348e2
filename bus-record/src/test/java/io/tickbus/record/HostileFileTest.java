package io.tickbus.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.Topic;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Jvm;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.internal.command.Main;
import io.tickbus.record.internal.file.InCheckpoint;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostileFileTest {
    @TempDir
    Path folder;

    private record Case(String error, Bytes file) {}

    /** Prints, for each file, the error of playing it and the status of dumping it. */
    static final class Reader {
        public static void main(String[] files) {
            Topics.declare();
            Topic.of("anything", Object.class);
            for (String file : files) {
                try {
                    System.out.print(Films.play(Path.of(file)).size() + " frames");
                } catch (IOException refused) {
                    System.out.print(refused.getMessage());
                }
                OutputStream nowhere = OutputStream.nullOutputStream();
                System.out.println("; status " + Main.run(nowhere, nowhere, "dump", file));
            }
        }
    }

    @Test
    void eachGetsAClearErrorInASmallHeap() throws Exception {
        List<Case> cases = List.of(
                new Case("is empty", new Bytes()),
                new Case("not a Tickbus recording", new Bytes().raw("{\"frames\": []}".getBytes(UTF_8))),
                new Case("format version 3, and this Tickbus reads versions 1 to 2", Bytes.header(3, 1)),
                new Case("is a Tickbus snapshot, not a recording", Bytes.header(1, 2)),
                new Case("claims 2147483647 bytes", Bytes.header(1, 1).head(Integer.MAX_VALUE, 0)),
                new Case("claims 4294967295 bytes", Bytes.recording().head(-1, 0)),
                new Case(
                        "number of notes",
                        Bytes.header(1, 1).block(new Bytes().raw(1, 0).varint(1L << 40))),
                new Case(
                        "size of a checkpoint",
                        second(new Bytes().raw(5).repeat(0x55, 8).raw(0, 0).varint(1L << 40))),
                new Case(
                        "of another recording",
                        second(new Bytes().raw(5).repeat(0x66, 8).raw(0, 0, 0, 0, 0))),
                new Case("has type 6, out of place", second(new Bytes().raw(6, 0))),
                new Case(
                        "time between two frames",
                        second(new Bytes().raw(2, 0, 0, 14).varint(-1))),
                new Case("role of a gap", second(new Bytes().raw(2, 0, 0, 15, 3))),
                new Case("size of a definition", run(new Bytes().raw(0).varint(1L << 30))),
                new Case("names definition 3 of 0", run(new Bytes().raw(22))),
                new Case("more than 64 bits", run(new Bytes().repeat(0xff, 20))),
                new Case(
                        "nesting depth",
                        value(new Bytes().repeat(0x81, 1_000_000).raw(0))),
                new Case("Token count", value(new Bytes().raw(0x9f).repeat(0xa0, 4_000_000))),
                new Case("\"anything\" cannot be read", value(new Bytes().raw(0x5a, 0x7f, 0xff, 0xff, 0xff))),
                new Case("\"anything\" cannot be read", value(new Bytes().raw(0x7a, 0x7f, 0xff, 0xff, 0xf0, 'a'))),
                new Case("\"anything\" cannot be read", value(new Bytes().raw(0x9a, 0x7f, 0xff, 0xff, 0xff))),
                new Case("\"anything\" cannot be read", value(new Bytes().repeat(0xc4, 4_000_000))),
                new Case("\"anything\" cannot be read", value(repeat(500_000, 0xc4, 0x82))),
                new Case("size of an object", value(new Bytes().repeat(0, 5 << 20))));
        List<Path> files = new ArrayList<>();
        for (Case hostile : cases) {
            files.add(Files.write(folder.resolve("case-" + files.size()), hostile.file.toArray()));
        }

        Jvm.Outcome outcome = Jvm.run(Reader.class, files.toArray());

        List<String> lines = outcome.output().lines().toList();
        assertThat(lines).hasSameSizeAs(cases);
        for (int index = 0; index < cases.size(); index++) {
            assertThat(lines.get(index))
                    .contains("case-" + index, cases.get(index).error)
                    .endsWith("; status 2");
        }
    }

    /** The checksums are made right again, so the changes reach the rows and objects. */
    @ParameterizedTest
    @CsvSource({"1, 450", "2, 210"})
    void changedContentsGiveMessagesOrAnIOException(int version, int rounds) throws IOException {
        Random random = new Random(12);
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            boolean snapshot = round % 3 == 0;
            List<byte[]> bodies = Bytes.bodies(
                    version == 1
                            ? VersionOneTest.bytesOf(snapshot ? "game.tbs" : "game.tbr")
                            : VersionTwoTest.bytesOf(snapshot ? "of-checkpoint.tbs" : "trimmed.tbr"));
            byte[] body = bodies.get(
                    random.nextInt(20) == 0 ? 0 : bodies.size() - 2 - random.nextInt(Math.max(1, bodies.size() - 2)));
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                body[random.nextInt(body.length)] = (byte) random.nextInt(random.nextBoolean() ? 20 : 256);
            }
            refused += AnyFile.isRefused(version, snapshot, bodies, folder.resolve("changed")) ? 1 : 0;
        }

        assertThat(refused).isBetween(rounds / 5, rounds * 14 / 15);
    }

    @Test
    void changedQueuedValuesGiveValuesOrAnIOException() throws IOException {
        List<byte[]> bodies = Bytes.bodies(VersionTwoTest.bytesOf("with-queued.tbs"));
        byte[] run = bodies.get(0);
        Topics.declare();
        List<String> errors = new ArrayList<>();
        for (int at = 0; at < run.length; at++) {
            for (int octet : new int[] {0, 4, 5, 6, 7, 11, 0x7f, 0xff}) {
                byte[] changed = run.clone();
                changed[at] = (byte) octet;
                byte[] file =
                        Bytes.header(2, 2).block(new Bytes().raw(changed)).end().toArray();
                try (Bus bus = Bus.builder().capacity(16).build()) {
                    InCheckpoint loaded = InCheckpoint.run(
                            bus.openInbox("main"), () -> Snapshot.read(new ByteArrayInputStream(file), bus));
                    assertThat(loaded.latest()).hasSizeLessThan(6);
                } catch (IOException refused) {
                    errors.add(refused.getMessage());
                }
            }
        }

        assertThat(errors)
                .anyMatch(error -> error.contains("value 127 of 3 is said to be gone"))
                .anyMatch(error -> error.contains("out of place"));
    }

    @Test
    void theSearchForACheckpointGivesUpOnAFileFullOfItsMark() throws IOException {
        Path file = Files.write(
                folder.resolve("marks"),
                Bytes.recordingOfVersion2().repeat(0x55, 8 << 20).toArray());

        try (Bus bus = Bus.create()) {
            assertThatThrownBy(() ->
                            Replay.of(bus.openInbox("main")).from(0, in -> {}).start(file))
                    .hasMessageContaining("more than 64 of its checkpoints are damaged");
        }
    }

    private static Bytes repeat(int times, int... bytes) {
        Bytes all = new Bytes();
        for (int time = 0; time < times; time++) {
            all.raw(bytes);
        }
        return all;
    }

    private static Bytes second(Bytes body) {
        return Bytes.recordingOfVersion2().block(body);
    }

    private static Bytes run(Bytes entries) {
        return Bytes.recording().block(new Bytes().raw(2, 0).raw(entries.toArray()));
    }

    private static Bytes value(Bytes cbor) {
        return new Bytes().raw(Bytes.recordingOfValue("anything", "Object", cbor.toArray()));
    }
}
