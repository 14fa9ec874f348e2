package io.tickbus.record.internal.command;

import static io.tickbus.record.harness.Topics.CHAT;
import static io.tickbus.record.harness.Topics.count;
import static io.tickbus.record.internal.command.CommandTest.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.record.Recorder;
import io.tickbus.record.Snapshot;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Jvm.Outcome;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Element;
import io.tickbus.record.harness.Topics.Every;
import io.tickbus.record.harness.Topics.Loot;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command makes of times, conditions, checkpoints, gaps and snapshots. */
class OptionsTest {
    @TempDir
    Path folder;

    /** Written by the format's page. Its empty messages are in frames at 47:49.999, 47:50, 47:55.999, 47:56 and 1:47:56. */
    private Path timed() throws IOException {
        Bytes run = new Bytes()
                .raw(2, 0, 0)
                .raw(0)
                .sized(new Bytes().text("tick").raw(0).toArray());
        for (long step : new long[] {2_869_999, 1, 5_999, 1, 3_600_000}) {
            run.raw(14).varint(step).raw(16, 5, 3, 4);
        }
        return Files.write(
                folder.resolve("timed"),
                Bytes.recordingOfVersion2().block(run).end().toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            47:50..47:55     | 1 2
            47:50 - 47:55    | 1 2
            0:47:50..0:47:55 | 1 2
            2870..2875       | 1 2
            47:55            | 2
            47:55.999..      | 2 3 4
            ..47:55,9        | 0 1 2
            ..47:55.8        | 0 1
            1:47:56          | 4
            107:56           | 4
            """)
    void timeSelectsFramesByWhenTheyBegan(String range, String frames) throws IOException {
        Outcome outcome = run("dump", "--time", range, timed());

        assertThat(outcome.output().lines().map(line -> line.replaceAll("\\D*(\\d+).*", "$1")))
                .containsExactly(frames.split(" ", -1));
    }

    @Test
    void timeIsPrintedAndABadOneNamesTheCure() throws IOException {
        Path file = timed();

        assertThat(run("dump", "--time", "1:00:00..", file).output())
                .isEqualTo("{\"frame\":4,\"time\":\"1:47:56.000\",\"message\":0,\"topic\":\"tick\",\"fields\":{}}\n");
        for (String bad : List.of("47:60", "47:5", "47:55..47:50", "1:2:3", "soon", "", "1..2..3", "-5")) {
            assertRefused(run("dump", "--time=" + bad, file), "47:50..47:55");
        }
        assertRefused(run("dump", "--time", "14:30:00..14:31:00", file), "runs from 47:49.999 to 1:47:56.000");
        Path old = Files.write(folder.resolve("old"), Bytes.recording().end().toArray());
        assertRefused(run("dump", "--time", "0..", old), "no times; use --frames");
    }

    private Path things() throws IOException {
        Topic<Loot> found = Topic.of("options.found", Loot.class);
        return Films.record(folder.resolve("things"), 1, (bus, frame) -> {
            bus.begin(Every.TOPIC)
                    .set(Every.INT, 12)
                    .set(Every.FLOAT, 0.1f)
                    .set(Every.ENUM, Element.AIR)
                    .post();
            bus.begin(Every.TOPIC)
                    .set(Every.LONG, Long.MAX_VALUE)
                    .set(Every.DOUBLE, Double.NaN)
                    .set(Every.BOOLEAN, true)
                    .set(Every.LOOT, new Loot("gold", 3, List.of(Element.FIRE)))
                    .post();
            bus.post(CHAT, "a=b c");
            bus.post(found, new Loot("12", 4, List.of()));
            bus.forget(Every.TOPIC);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int=12                   | 0
            int = +12.0              | 0
            float=0.1                | 0
            enum=AIR                 | 0
            loot=null                | 0
            long=9223372036854775807 | 1
            long=9223372036854775806 |
            double=NaN               | 1
            boolean=TRUE             | 1
            loot.name=gold           | 1
            loot.name="gold"         | 1
            loot.elements.0=FIRE     | 1
            value=a=b c              | 2
            value.count=4            | 3
            name=12                  | 3
            """)
    void whereSelectsMessagesByAValue(String condition, @Nullable Integer message) throws IOException {
        Outcome outcome = run("dump", "--where", condition, things());

        assertThat(outcome.status()).isZero();
        assertThat(outcome.output()).matches(message == null ? "" : "\\{\"frame\":0,\"message\":" + message + ",.*\n");
    }

    @Test
    void aConditionThatNoMessageCouldMeetIsAnError() throws IOException {
        Path file = things();

        assertRefused(
                run("dump", "--where", "itn=1", file), "no message has a field \"itn\"; the fields are \"boolean\"");
        assertRefused(run("dump", "--where", "loot.nmae=gold", file), "no message has a field \"loot.nmae\"");
        assertRefused(run("dump", "--topic", "chat", "--where", "int=12", file), "the fields are \"value\"");
        assertRefused(run("dump", "--where", "float=0,1", file), "cannot be \"0,1\": it is of type float");
        assertRefused(run("dump", "--where", "enum=air", file), "one of [AIR, FIRE, WATER]");
        assertRefused(run("dump", "--where", "int", file), "write FIELD=VALUE");
        assertThat(run("dump", "--where", "int=12", "--where", "boolean=true", file))
                .isEqualTo(new Outcome(0, ""));
    }

    @Test
    void aTrimmedFileShowsItsCheckpointsAndIsComparedFromItsStart() throws IOException {
        Path trimmed = game("trimmed", options -> options.inputsOnly().keepLast(2), 2);

        assertThat(run("info", trimmed).output())
                .contains("frames    4, from frame 2\n")
                .containsPattern("checkpoint frame 2, at [0-9:.]+, 3 bytes\ncheckpoint frame 4, at ");
        assertThat(run("diff", game("whole", Recorder.Builder::inputsOnly, 3), trimmed))
                .isEqualTo(new Outcome(0, "the same messages in 4 frames, from frame 2\n"));
        assertRefused(run("dump", "--frames", "..1", trimmed), "give frames from 2 on");
    }

    private Path game(String name, UnaryOperator<Recorder.Builder> options, int period) throws IOException {
        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main");
            try (Recorder recorder = options.apply(Recorder.of(main)).start(folder.resolve(name))) {
                for (int frame = 0; frame < 6; frame++) {
                    count(bus, frame);
                    assertThat(frame % period != 0 || recorder.checkpoint(out -> out.write(new byte[3])))
                            .isTrue();
                    main.drain();
                }
            }
        }
        return folder.resolve(name);
    }

    @Test
    void aGapIsShownWithItsReasonAsText() throws IOException {
        Bytes run = new Bytes().raw(2, 0, 0, 14, 0).raw(15, 0, 2 * 4, 0x1b, '[', '2', 'J');
        run.raw(0).sized(new Bytes().text("task").raw(0).toArray()).raw(2, 17, 10);
        Path file = Files.write(
                folder.resolve("gap"),
                Bytes.recordingOfVersion2().block(run).block(new Bytes().raw(7)).toArray());

        assertThat(run("dump", file).output())
                .startsWith("{\"frame\":0,\"message\":0,\"gap\":\"\\u001B[2J\",\"topic\":\"task\",\"target\":5}\n")
                .contains("0 whole frames and one that never ended");
        assertThat(run("info", file).output()).contains("frame 0, never ended", "0 stored, 1 more that could not be");
    }

    @Test
    void allThreeCommandsReadSnapshots() throws IOException {
        Path save = snapshot("save", 5);

        assertThat(run("info", save).output())
                .contains("version 2, a snapshot", "timeline  0, at tick 2", "retained  1\ntimers    1\n");
        assertThat(run("dump", save)).isEqualTo(new Outcome(0, """
                {"topic":"chat","retained":true,"value":"hi"}
                {"timeline":0,"now":2}
                {"timeline":0,"timer":2850178704833773569,"remaining":3,"period":5,"topic":"count","target":9,"fields":{"n":0}}
                """));
        assertThat(run("dump", "--where", "n=0", save).output()).hasLineCount(1).contains("timer");
        assertThat(run("diff", save, snapshot("same", 5))).isEqualTo(new Outcome(0, "the same values and timers\n"));
        assertThat(run("diff", save, snapshot("other", 6)).output())
                .startsWith("entry 2 differs\n")
                .contains("\"period\":6");
        assertRefused(run("diff", save, timed()), "two of a kind");
        assertRefused(run("dump", "--frames", 1, save), "no frames");
        assertRefused(run("dump", Files.write(save, Arrays.copyOf(Files.readAllBytes(save), 40))), "it is damaged");
    }

    private Path snapshot(String name, long period) throws IOException {
        try (Bus bus = Bus.create();
                OutputStream out = Files.newOutputStream(folder.resolve(name))) {
            Timeline timeline = bus.newTimeline();
            bus.begin(CHAT).value("hi").retain().post();
            bus.begin(Count.TOPIC).to(9).postEvery(timeline, period);
            timeline.advance(2);
            Snapshot.write(out, bus, timeline);
        }
        return folder.resolve(name);
    }

    private static void assertRefused(Outcome outcome, String cure) {
        assertThat(outcome.output()).contains(cure);
        assertThat(outcome.status()).isEqualTo(2);
    }
}
