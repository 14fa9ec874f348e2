package io.tickbus.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExactReplayTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGameWithARacingWorkerReplaysToTheSameStateAHundredTimes(boolean inputsOnly) throws Exception {
        Set<Long> states = new HashSet<>();
        for (int game = 0; game < 20; game++) {
            Path file = folder.resolve("game-" + game);
            long state = record(file, inputsOnly);
            states.add(state);

            for (int again = 0; again < 5; again++) {
                try (Quest quest = new Quest();
                        Replay replay = Replay.start(quest.main, file)) {
                    int frames = play(quest, replay);

                    assertThat(replay.divergence()).isEmpty();
                    assertThat(frames).isEqualTo(Quest.FRAMES);
                    assertThat(quest.state).isEqualTo(state);
                }
            }
        }
        assertThat(states).as("live games, which must differ").hasSize(20);
    }

    @Test
    void aChangedRuleIsNamedByFrameAndMessage() throws Exception {
        Divergence divergence = replayWithChangedRule(false);

        assertThat(divergence.frame()).isEqualTo(34);
        assertThat(divergence.toString())
                .containsPattern("frame 34, at message \\d+\n")
                .containsPattern("expected: quest.hit\\{to=34, damage=\\d+}\n")
                .containsPattern("actual:   quest.hit\\{to=34, damage=\\d+}\n")
                .contains("rules have changed");
    }

    @Test
    void withInputsOnlyAChangedRuleIsNamedByFrame() throws Exception {
        Divergence divergence = replayWithChangedRule(true);

        assertThat(divergence.frame()).isEqualTo(34);
        assertThat(divergence.toString()).contains("checksum", "without inputsOnly");
    }

    private Divergence replayWithChangedRule(boolean inputsOnly) throws Exception {
        Path file = folder.resolve("game");
        record(file, inputsOnly);
        try (Quest quest = new Quest();
                Replay replay = Replay.start(quest.main, file)) {
            quest.ruleChangesAt = 34;
            assertThat(play(quest, replay)).isEqualTo(35);
            return replay.divergence().orElseThrow();
        }
    }

    private static long record(Path file, boolean inputsOnly) throws Exception {
        try (Quest quest = new Quest()) {
            Recorder.Builder builder = Quest.recorderOf(quest);
            try (Recorder recorder = (inputsOnly ? builder.inputsOnly() : builder).start(file)) {
                for (int frame = 0; frame < Quest.FRAMES; frame++) {
                    quest.playFrame();
                }
            }
            return quest.state;
        }
    }

    private static int play(Quest quest, Replay replay) throws InterruptedException {
        int frames = 0;
        for (; replay.isPlaying(); frames++) {
            quest.playFrame();
        }
        return frames;
    }
}
