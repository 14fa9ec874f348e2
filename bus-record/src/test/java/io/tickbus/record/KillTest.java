package io.tickbus.record;

import static io.tickbus.record.harness.Topics.CHAT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Jvm;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A process that records is ended in every way. It prints the number and the state of each frame that has ended. */
@Tag("own-jvm")
class KillTest {
    private static final long SEED = 5;

    @TempDir
    Path folder;

    /** Its checkpoints are large and close together, so that it spends most of its time trimming. */
    static final class Game {
        public static void main(String[] arguments) throws Exception {
            long exitsIn = Long.parseLong(arguments[1]);
            byte[] ballast = new byte[200_000];
            Saga saga = new Saga(SEED, SEED);
            Recorder recorder = saga.recorder().keepLast(4).start(Path.of(arguments[0]));
            saga.main.subscribe(CHAT, quit -> System.exit(0));
            for (boolean flushed = false; ; ) {
                boolean made = recorder.checkpoint(out -> {
                    saga.save(out);
                    out.write(ballast);
                });
                if (made && (!flushed || saga.frame % 7 == 0)) {
                    recorder.flush();
                    flushed = true;
                }
                if (flushed) {
                    System.out.println(saga.frame + " " + saga.state);
                }
                if (saga.frame == exitsIn) {
                    saga.bus.post(CHAT, "quit");
                    saga.main.drain();
                }
                saga.playFrame();
            }
        }
    }

    @Test
    void afterAKillAtAnyInstantTheFileOpensAndReplays() throws Exception {
        Random random = new Random(SEED);
        int inTrim = 0;
        int rounds = Integer.getInteger("tickbus.test.kills", 2);
        for (int round = 0; round < rounds; round++) {
            Path place = Files.createDirectory(folder.resolve("round-" + round));
            int lines = 1 + random.nextInt(60);
            boolean waitsForTrim = round % 2 == 0;
            long nanos = random.nextInt(2_000_000);
            Map<Long, Long> states = run(place, -1, lines, game -> {
                while (waitsForTrim && !isTrimming(place) && game.isAlive()) {
                    Thread.yield();
                }
                LockSupport.parkNanos(nanos);
                game.destroyForcibly();
            });

            assertReplays(place, states);
            inTrim += isTrimming(place) ? 1 : 0;
        }
        System.out.printf(Locale.ROOT, "%d of %d kills fell inside a trim%n", inTrim, rounds);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no SIGTERM")
    void sigtermLosesNoFrame() throws Exception {
        Map<Long, Long> states = run(folder, -1, 30, ProcessHandle::destroy);

        assertThat(assertReplays(folder, states)).isGreaterThanOrEqualTo(Collections.max(states.keySet()));
        assertThat(isTrimming(folder)).isFalse();
    }

    @Test
    void anExitInAHandlerLosesNotEvenItsMessage() throws Exception {
        run(folder, 40, 0, game -> {});

        try (Recording recording = Recording.open(folder.resolve("game.tbr"))) {
            assertThat(recording.frames()).isEqualTo(41);
            recording.seek(40);
            assertThat(Films.play(recording).get(0)).endsWith("chat{value=quit}");
        }
    }

    private static boolean isTrimming(Path place) {
        return Objects.requireNonNull(place.toFile().list()).length > 1;
    }

    /** Ends the game after so many lines, and returns its states by frame. */
    private static Map<Long, Long> run(Path place, long exitsIn, int lines, Consumer<ProcessHandle> end)
            throws Exception {
        Process game = new ProcessBuilder(Jvm.command(Game.class, place.resolve("game.tbr"), exitsIn))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Map<Long, Long> states = new HashMap<>();
        try (BufferedReader output = game.inputReader(StandardCharsets.UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                int space = line.indexOf(' ');
                states.put(Long.valueOf(line.substring(0, space)), Long.valueOf(line.substring(space + 1)));
                if (states.size() == lines) {
                    end.accept(game.toHandle());
                }
            }
        } finally {
            game.destroyForcibly().waitFor();
        }
        return states;
    }

    /** Replays from the first checkpoint, and returns the number of frames. The last may be an unfinished one. */
    private static long assertReplays(Path place, Map<Long, Long> states) throws Exception {
        Path file = place.resolve("game.tbr");
        try (Recording recording = Recording.open(file);
                Saga saga = new Saga(SEED, 0);
                Replay replay = Replay.of(saga.main).from(0, saga::load).start(file)) {
            assertThat(replay.frame()).isEqualTo(recording.checkpoints().get(0));
            while (replay.isPlaying()) {
                assertThat(saga.state).isEqualTo(states.get(saga.frame));
                saga.playFrame();
            }
            assertThat(replay.divergence()).isEmpty();
            assertThat(replay.frame()).isEqualTo(recording.frames());
            return recording.frames();
        }
    }
}
