package io.tickbus.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.examples.arena.game.Arena;
import io.tickbus.examples.arena.game.Messages.Damage;
import io.tickbus.examples.arena.game.Speaker;
import io.tickbus.examples.arena.session.Plan;
import io.tickbus.examples.arena.session.Session;
import io.tickbus.examples.arena.ui.Input.GameKey;
import io.tickbus.examples.arena.ui.Input.KeyChanged;
import io.tickbus.examples.arena.ui.Input.Typed;
import io.tickbus.record.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every replay runs in another JVM than its recording. */
@Timeout(300)
class ArenaReplayTest {
    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void nameTheFile() {
        file = folder.resolve("game.tickbus");
    }

    @Test
    void aReplayTakesSeedAndLengthFromTheFileAndPrintsTheSameSummary() throws Exception {
        String recorded = arena(0, "--record", file.toString(), "--seed", "5", "--frames", "200");

        assertThat(recorded).contains("200 frames, seed 5", "Totals agree");
        assertThat(summaryOf(replay(0))).isEqualTo(summaryOf(recorded));
    }

    @Test
    void aReplayWritesATimelineThatTheGameDidNotKeep() throws Exception {
        Path timeline = folder.resolve("end.json");
        arena(0, "--record", file.toString(), "--frames", "10");

        assertThat(arena(2, "--replay", file.toString(), "--timeline", file.toString()))
                .contains("would overwrite");
        arena(0, "--replay", file.toString(), "--timeline", timeline.toString());
        assertThat(timeline).content().contains("drain gameplay", "drain physics", "tickbus-ai", "replayed ");
    }

    @Test
    void aMinuteOfInputsTakesUnderAMegabyte() throws Exception {
        arena(0, "--record", file.toString(), "--inputs-only", "--frames", "3600");

        assertThat(Files.size(file)).isLessThan(1_000_000);
        assertThat(Plan.of(file).frames()).isEqualTo(3600);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGamePlayedWithKeysReplaysToTheSameEnd(boolean inputsOnly) throws Exception {
        SplittableRandom random = new SplittableRandom(7);
        try (Session session = new Session(new Plan(3, false, Plan.ENDLESS), Speaker.SILENT)) {
            session.recordTo(file, inputsOnly);
            Arena arena = session.loop();
            while (!session.isOver()) {
                switch (arena.frames()) {
                    case 20, 26 -> key(arena, GameKey.PAUSE, true);
                    case 23 -> key(arena, GameKey.RESTART, true);
                    case 40 -> type(arena, "\ntopics\ncombat.damage to=7 amount=99\ngame.speed speed=slow\n\n");
                    case 50 -> key(arena, GameKey.SLOW, true);
                    case 149 -> type(arena, "\ngame.quit\n");
                    default -> key(arena, steering(random), random.nextInt(3) > 0);
                }
                arena.frame(random.nextLong(5_000, 33_000));
            }
            assertThat(session.finish()).isTrue();

            assertThat(arena.statistics().kills()).isPositive();
            assertThat(replay(0))
                    .contains(
                            "150 frames, seed 3",
                            " " + arena.statistics().kills() + " of them by the player",
                            String.format("%016x", arena.statistics().checksumOfMoves()));
        }
    }

    /** Its frames last a second each, so it makes a checkpoint every 30, with a key held or a line half typed. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGameThatKeepsItsLastMinutesReplaysFromEachCheckpointToTheSameEnd(boolean inputsOnly) throws Exception {
        SplittableRandom random = new SplittableRandom(7);
        long checksum;
        try (Session session = new Session(new Plan(3, false, 170), Speaker.SILENT)) {
            session.recordTo(file, inputsOnly, 1);
            Arena arena = session.loop();
            while (!session.isOver()) {
                switch (arena.frames()) {
                    case 20, 155 -> key(arena, GameKey.RESTART, true);
                    case 88 -> type(arena, "\ncombat.damage to=7");
                    case 92 -> type(arena, " amount=99\n\n");
                    case 118, 125 -> key(arena, GameKey.PAUSE, true);
                    case 119 -> key(arena, GameKey.OVERLAY, true);
                    default -> key(arena, steering(random), random.nextInt(3) > 0);
                }
                arena.frame(1_000_000);
            }
            assertThat(session.finish()).isTrue();
            checksum = arena.statistics().checksumOfMoves();
        }

        assertThat(replay(0)).contains("checkpoint at frame 90", "170 frames", String.format("%016x", checksum));
        for (int from : new int[] {149, 999}) {
            try (Session session = new Session(Plan.of(file), Speaker.SILENT)) {
                session.replayFrom(file, from);
                assertThat(session.loop().frames()).isBetween(Math.min(from, 170) - 30, from);
                while (!session.isOver()) {
                    session.loop().frame(1);
                }
                assertThat(session.finish()).isTrue();
                assertThat(session.loop().statistics().checksumOfMoves()).isEqualTo(checksum);
            }
        }
    }

    @Test
    void aGameThatDiffersExitsWithTheDivergence() throws Exception {
        try (Session session = new Session(new Plan(1, true, 20), Speaker.SILENT)) {
            session.recordTo(file, false);
            Arena arena = session.loop();
            while (!session.isOver()) {
                if (arena.frames() == 10) { // a rule that the replaying game lacks
                    arena.awaitWorkers();
                    arena.bus()
                            .begin(Damage.TOPIC)
                            .to(7)
                            .set(Damage.AMOUNT, 1.25f)
                            .post();
                }
                arena.frame(Arena.FRAME_MICROS);
            }
        }

        assertThat(replay(1))
                .contains("diverged in frame " + 10 * Arena.RECORDED_FRAMES, "combat.damage{to=7, amount=1.25");
    }

    @Test
    void aFileThatWasCutShortReplaysAsFarAsItGoes() throws Exception {
        arena(0, "--record", file.toString(), "--frames", "40");
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, whole.length / 2));

        assertThat(replay(0)).contains("was cut short", "Totals agree").containsPattern("player, [12]\\d frames");
    }

    @Test
    void anotherGamesRecordingIsRefusedAndNotOverwritten() throws Exception {
        try (Bus bus = Bus.create();
                Inbox inbox = bus.openInbox("other")) {
            Recorder recorder = Recorder.of(inbox).start(file);
            inbox.drain();
            recorder.close();
        }
        byte[] before = Files.readAllBytes(file);

        assertThat(replay(1).lines()).singleElement().asString().contains("not a recording of the arena");
        assertThat(arena(1, "--record", file.toString()).lines())
                .singleElement()
                .asString()
                .contains("choose another name");
        assertThat(file).hasBinaryContent(before);
    }

    private static GameKey steering(SplittableRandom random) {
        return List.of(GameKey.UP, GameKey.DOWN, GameKey.LEFT, GameKey.RIGHT, GameKey.FIRE)
                .get(random.nextInt(5));
    }

    private static void key(Arena arena, GameKey key, boolean down) {
        arena.bus()
                .begin(KeyChanged.TOPIC)
                .set(KeyChanged.KEY, key)
                .set(KeyChanged.DOWN, down)
                .post();
    }

    private static void type(Arena arena, String text) {
        for (int i = 0; i < text.length(); i++) {
            arena.bus().begin(Typed.TOPIC).set(Typed.CHARACTER, text.charAt(i)).post();
        }
    }

    /** Leaves out what is measured and not counted: times, allocation and peak backlogs. */
    private static List<String> summaryOf(String output) {
        return output.lines()
                .filter(line -> !line.contains(" per frame"))
                .map(line -> line.replaceFirst("^([a-z]+( +[\\d,]+){3}) +[\\d,]+$", "$1"))
                .toList();
    }

    private String replay(int status) throws IOException, InterruptedException {
        return arena(status, "--replay", file.toString());
    }

    private String arena(int status, String... options) throws IOException, InterruptedException {
        Stream<String> arguments = Stream.concat(Stream.of("arena", "--headless"), Stream.of(options));
        return Launched.start(folder, arguments.toArray(String[]::new)).exitsWith(status);
    }
}
