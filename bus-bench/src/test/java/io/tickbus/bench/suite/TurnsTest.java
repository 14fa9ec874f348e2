package io.tickbus.bench.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.bench.onethread.Frame;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class TurnsTest {
    private static final Case NAIVE = new Case(Section.FRAME, "mix=runs", "naive");

    @Test
    void eachJvmAddsItsTurnsOnOneThreadAndAcrossTwo(@TempDir Path directory) throws IOException {
        int exitCode = Suite.commandLine()
                .execute(
                        "only",
                        "(runs|handoff) (tickbus|naive)$",
                        "--jvms=2",
                        "--turns=2",
                        "--warm-turns=0",
                        "--turn-millis=1",
                        "--dir=" + directory);

        assertThat(exitCode).isZero();
        Results results = Results.readAll(directory).get(0);
        assertThat(results.turns().timings())
                .hasSize(4)
                .allSatisfy(timing -> assertThat(timing.nanos()).hasSize(4).allMatch(nanos -> nanos > 0));
        assertThat(results.figure(NAIVE, Metric.TURN_ALLOCATED).orElseThrow().median())
                .as("the size of a message object")
                .isBetween(32.0, 64.0);
    }

    @Test
    void eachPlayerHasClassesOfItsOwn() throws Exception {
        assertThat(newPlayer().type).isNotIn(Frame.class, newPlayer().type).hasToString(Frame.class.toString());
    }

    @Test
    void aWrongChecksumFailsThePlayer() throws Exception {
        Player player = newPlayer();
        player.play(1);
        player.finish();

        Field script = player.type.getDeclaredField("script");
        script.setAccessible(true);
        script.set(player.kept, script.get(player.open())); // one that has posted nothing

        assertThatThrownBy(player::finish).rootCause().hasMessageContaining("checksum");
    }

    private static Player newPlayer() throws IOException, ReflectiveOperationException {
        return new Player(Plan.steps(NAIVE::equals).get(0));
    }
}
