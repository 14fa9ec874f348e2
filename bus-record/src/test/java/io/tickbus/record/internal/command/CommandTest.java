package io.tickbus.record.internal.command;

import static io.tickbus.record.harness.Topics.CHAT;
import static io.tickbus.record.harness.Topics.count;
import static io.tickbus.record.harness.Topics.key;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Topic;
import io.tickbus.record.Recorder;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Jvm;
import io.tickbus.record.harness.Jvm.Outcome;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Element;
import io.tickbus.record.harness.Topics.Every;
import io.tickbus.record.harness.Topics.Loot;
import io.tickbus.record.harness.Topics.Press;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CommandTest {
    @TempDir
    Path folder;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Token(UUID id, byte[] bytes) {}

    @Test
    void infoHasFramesSizeNotesAndATableByTopic() throws IOException {
        Path file = Films.record(
                folder.resolve("game"), options -> options.note("seed", "7").inputs(Press.TOPIC), 3, (bus, frame) -> {
                    count(bus, 1);
                    count(bus, 2);
                    key(bus, 3);
                });

        assertThat(run("info", file)
                        .output()
                        .replaceAll("20\\d\\d-\\S+Z", "NOW")
                        .replaceAll("\\d+:\\d\\d\\.\\d{3}", "M:SS"))
                .isEqualTo("""
                format    version 2
                size      %d bytes
                started   NOW
                time      M:SS..M:SS
                frames    3
                messages  9
                complete  yes
                note      seed = 7

                topic      messages         fields
                count             6         n: int
                key               3  input  code: int
                """.formatted(Files.size(file)));
    }

    @Test
    void dumpPrintsEveryKindOfField() throws IOException {
        Path file = Films.record(folder.resolve("game"), 1, (bus, frame) -> {
            bus.begin(Every.TOPIC)
                    .to(4)
                    .set(Every.LONG, -2)
                    .set(Every.FLOAT, 0.1f)
                    .set(Every.DOUBLE, Double.NaN)
                    .set(Every.ENUM, Element.AIR)
                    .set(Every.LOOT, new Loot("gold", 3, List.of(Element.FIRE)))
                    .post();
            bus.begin(CHAT).value("hi").retain().post();
            bus.forget(CHAT);
        });

        assertThat(run("dump", file)).isEqualTo(new Outcome(0, """
                {"frame":0,"message":0,"topic":"every-kind","target":4,"fields":{"boolean":false,"double":"NaN",\
                "enum":"AIR","float":0.1,"int":0,"long":-2,"loot":{"name":"gold","count":3,"elements":["FIRE"]}}}
                {"frame":0,"message":1,"topic":"chat","retained":true,"value":"hi"}
                {"frame":0,"message":2,"topic":"chat","forget":true}
                """));
    }

    @Test
    void bytesAndUuidsAreJsonInADumpAndADiff() throws IOException {
        Topic<Token> topic = Topic.of("command.token", Token.class);
        Path first = Films.record(
                folder.resolve("first"), 1, (bus, frame) -> bus.post(topic, new Token(new UUID(1, 2), new byte[] {1})));
        Path second = Films.record(
                folder.resolve("second"),
                1,
                (bus, frame) -> bus.post(topic, new Token(new UUID(1, 2), new byte[] {2})));

        Outcome dump = run("dump", first);
        Outcome diff = run("diff", first, second);

        assertThat(dump.status()).as(dump.output()).isZero();
        JsonNode value = JsonMapper.shared().readTree(dump.output()).get("value");
        assertThat(value.get("bytes").binaryValue()).containsExactly(1);
        assertThat(JsonMapper.shared().treeToValue(value.get("id"), UUID.class)).isEqualTo(new UUID(1, 2));
        assertThat(diff.status()).isOne();
        assertThat(diff.output()).contains("< " + dump.output());
    }

    @Test
    void aTopicThatTheFileLacksIsAnErrorThatListsThoseItHas() throws IOException {
        Outcome outcome = run("dump", "--topic", "count", "--topic", "cuont", counts("game", 2, 9, false));

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.output()).hasLineCount(1).contains("\"cuont\"", "\"count\", \"key\"");
    }

    @Test
    void dumpFiltersByTopicTargetAndFrames() throws IOException {
        Path file = Films.record(folder.resolve("game"), 5, (bus, frame) -> {
            bus.begin(Press.TOPIC).to(0).post();
            count(bus, frame);
            bus.begin(Count.TOPIC).to(0).set(Count.N, frame).post();
        });

        assertThat(run("dump", "--topic", "count", "--target", 0, "--frames", "2..3", file)
                        .output())
                .isEqualTo("""
                {"frame":2,"message":2,"topic":"count","target":0,"fields":{"n":2}}
                {"frame":3,"message":2,"topic":"count","target":0,"fields":{"n":3}}
                """);
        assertThat(Stream.of("1", "3..", "..2", "1-2", "9..")
                        .map(range -> run("dump", "--frames", range, file)
                                .output()
                                .lines()
                                .count()))
                .containsExactly(3L, 6L, 9L, 6L, 0L);
        assertThat(run("dump", "--frames", "3..1", file).output()).contains("not a range of frames");
    }

    @Test
    void namesAndStringsStayText() throws IOException {
        String nasty = "\u001b[2J\"}\n\u007f\u009b\u202e\\é%s";
        Topic<Object> topic = Topic.named("t" + nasty);
        topic.intField("f" + nasty);
        Path file = Films.record(folder.resolve("game"), options -> options.note(nasty, nasty), 1, (bus, frame) -> {
            bus.post(topic);
            bus.post(CHAT, nasty);
        });
        Path empty = Films.record(folder.resolve("empty"), 0, null);

        List<JsonNode> lines = run("dump", file)
                .output()
                .lines()
                .map(JsonMapper.shared()::readTree)
                .toList();

        assertThat(lines.get(0).get("topic").asString()).isEqualTo("t" + nasty);
        assertThat(lines.get(0).get("fields").propertyNames()).containsExactly("f" + nasty);
        assertThat(lines.get(1).get("value").asString()).isEqualTo(nasty);
        assertThat(List.of(run("info", file), run("dump", file), run("diff", file, empty)))
                .allSatisfy(outcome -> assertThat(outcome.output())
                        .containsIgnoringCase("\\u001b[2J")
                        .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\n]]"));
    }

    @Test
    void diffNamesTheFirstFrameAndMessageThatDiffer() throws IOException {
        Path first = counts("first", 4, 9, false);

        assertThat(run("diff", first, counts("same", 4, 9, false)))
                .isEqualTo(new Outcome(0, "the same messages in 4 frames\n"));
        assertThat(run("diff", first, counts("other", 4, 2, false))).isEqualTo(new Outcome(1, """
                frame 2 differs at message 1
                < {"frame":2,"message":1,"topic":"count","fields":{"n":0}}
                > {"frame":2,"message":1,"topic":"count","fields":{"n":1}}
                """));
        assertThat(run("diff", first, counts("short", 3, 9, false)).output())
                .contains("frame 3 differs at message 0", "> the end of the recording");
    }

    @Test
    void diffComparesChecksums() throws IOException {
        Path first = counts("first", 4, 9, true);

        assertThat(run("diff", first, counts("other", 4, 2, true)).output()).startsWith("frame 2 differs\n");
        assertThat(run("diff", first, counts("full", 4, 9, false)).status()).isEqualTo(2);
    }

    @Test
    void aCutFileIsDumpedWithAWarning() throws IOException {
        Path file = counts("game", 1, 9, false);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1));

        Outcome outcome = run("dump", file);

        assertThat(outcome.status()).isZero();
        assertThat(outcome.output()).hasLineCount(3).contains("is not complete", "cut short");
    }

    @Test
    void troubleIsOneLineAndStatusTwo() throws IOException {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int octet) throws IOException {
                throw new IOException("No space left on device");
            }
        };

        assertThat(List.of(run("info", folder.resolve("missing")), run("dump", folder)))
                .allSatisfy(
                        outcome -> assertThat(outcome.output()).hasLineCount(1).startsWith("tickbus: "))
                .allMatch(outcome -> outcome.status() == 2);
        assertThat(run().status()).isEqualTo(2);
        assertThat(Main.run(
                        full,
                        OutputStream.nullOutputStream(),
                        "dump",
                        counts("game", 1, 9, false).toString()))
                .isEqualTo(2);
    }

    @Test
    void consoleGetsItsOwnCodePageAndEscapesForWhatThatLacks() throws IOException {
        Path file =
                Films.record(folder.resolve("game"), options -> options.note("by", "Zoë 龍🐉"), 1, (bus, frame) -> {});
        Charset codePage = Charset.forName("IBM437");
        ByteArrayOutputStream console = new ByteArrayOutputStream();

        int status = Main.run(Terminal.writer(console, codePage), Writer.nullWriter(), "info", file.toString());

        assertThat(status).isZero();
        assertThat(console.toString(codePage)).contains("by = Zoë \\u9f8d\\ud83d\\udc09");
    }

    /** The system words the error in German, where its C library has that translation. */
    @Test
    void dumpEndsQuietlyWhenItsReaderHasGoneInAnyLanguage() throws Exception {
        ProcessBuilder command = new ProcessBuilder(Jvm.command(Main.class, "dump", counts("game", 50_000, 9, false)));
        command.environment().putAll(Map.of("LC_ALL", "C.UTF-8", "LANGUAGE", "de"));
        Process dump = command.start();
        try {
            try (BufferedReader head = dump.inputReader(UTF_8)) {
                assertThat(head.readLine()).startsWith("{\"frame\":0,");
            }

            assertThat(dump.getErrorStream()).isEmpty();
            assertThat(dump.waitFor()).isZero();
        } finally {
            dump.destroyForcibly();
        }
    }

    private Path counts(String name, int frames, int oddFrame, boolean inputsOnly) throws IOException {
        return Films.record(
                folder.resolve(name),
                (Recorder.Builder options) -> inputsOnly ? options.inputsOnly() : options,
                frames,
                (bus, frame) -> {
                    key(bus, frame);
                    count(bus, frame == oddFrame ? 1 : 0);
                });
    }

    static Outcome run(Object... arguments) {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        int status =
                Main.run(both, both, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Outcome(status, both.toString(UTF_8).replace("\r\n", "\n"));
    }
}
