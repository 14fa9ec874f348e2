package io.tickbus.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From every checkpoint of a game, a replay goes through the states that the game did. */
class RandomGamesTest {
    private static final int GAMES = Integer.getInteger("tickbus.test.games", 4);
    private static final int FRAMES = 60;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"false, 0", "true, 0", "false, 3", "true, 3"})
    void everyCheckpointLeadsToTheSameEnd(boolean inputsOnly, int keepLast) throws Exception {
        int refused = 0;
        int replayed = 0;
        for (int game = 0; game < GAMES; game++) {
            long seed = 4L * game + (inputsOnly ? 1 : 0) + (keepLast > 0 ? 2 : 0);
            Path file = folder.resolve("game-" + seed);
            List<Long> states = new ArrayList<>();
            List<Long> checkpoints = new ArrayList<>();
            try (Saga saga = new Saga(seed, seed)) {
                Recorder.Builder options = inputsOnly ? saga.recorder().inputsOnly() : saga.recorder();
                try (Recorder recorder = (keepLast > 0 ? options.keepLast(keepLast) : options).start(file)) {
                    for (states.add(saga.state); saga.frame < FRAMES; states.add(saga.state)) {
                        if (saga.frame % 3 == 0 && recorder.checkpoint(saga::save)) {
                            checkpoints.add(saga.frame);
                        }
                        saga.playFrame();
                    }
                }
            }
            refused += FRAMES / 3 - checkpoints.size();
            List<Long> kept = checkpoints.subList(
                    keepLast == 0 ? 0 : Math.max(0, checkpoints.size() - keepLast), checkpoints.size());
            try (Recording recording = Recording.open(file)) {
                assertThat(recording.checkpoints()).isEqualTo(kept);
            }
            for (long checkpoint : kept) {
                assertReplays(file, seed, checkpoint, states);
                replayed++;
            }
            if (keepLast == 0) {
                assertReplays(file, seed, -1, states);
            }
        }
        assertThat(replayed).isGreaterThan(2 * GAMES);
        assertThat(refused).as("checkpoints that fell in a pause").isPositive();
    }

    private static void assertReplays(Path file, long seed, long from, List<Long> states) throws Exception {
        try (Saga saga = new Saga(seed, ~seed + from);
                Replay replay =
                        (from < 0 ? Replay.of(saga.main) : Replay.of(saga.main).from(from, saga::load)).start(file)) {
            while (replay.isPlaying()) {
                assertThat(replay.frame()).isEqualTo(saga.frame);
                saga.playFrame();
                assertThat(replay.divergence())
                        .as("seed %d, from %d", seed, from)
                        .isEmpty();
                assertThat(saga.state)
                        .as("seed %d, from %d, frame %d", seed, from, saga.frame)
                        .isEqualTo(states.get((int) saga.frame));
            }
            assertThat(saga.frame).isEqualTo(FRAMES);
        }
    }
}
