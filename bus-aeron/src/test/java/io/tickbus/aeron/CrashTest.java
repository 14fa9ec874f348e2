package io.tickbus.aeron;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One game runs here, and the other in a process that comes to harm. */
class CrashTest extends BridgeFixture {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

    private final List<String> heard = new CopyOnWriteArrayList<>();
    private Game game;
    private boolean victimListens;
    private String address;

    private void play(Way way, String victim, Duration peerTimeout) {
        victimListens = victim.equals("listener");
        address = way.freeAddress();
        game = closing(new Game(!victimListens, address, 0, peerTimeout, heard::add));
    }

    private Child startVictim(int level) throws IOException {
        return closing(
                new Child(Child.FLAG, Game.class, "" + victimListens, address, "" + level, "" + DEFAULT_TIMEOUT));
    }

    @ParameterizedTest
    @CsvSource({"IPC,listener", "IPC,connector", "UDP,listener", "UDP,connector"})
    void killedPeerLeavesAndIsFoundAgain(Way way, String victim) throws Exception {
        play(way, victim, Duration.ofSeconds(2));
        Child first = startVictim(1);
        awaitStory(heard, "JOINED", "level 1", "running");

        first.kill();
        long frames = game.frames.get();
        awaitStory(heard, "JOINED", "level 1", "running", "LEFT");
        assertThat(game.frames.get()).isGreaterThan(frames);

        Child second = startVictim(2);
        awaitStory(heard, "JOINED", "level 1", "running", "LEFT", "JOINED", "level 2", "running");
        awaitStory(second.lines, "JOINED", "level 0", "running");
    }

    /** No timeout can end the first connection here. */
    @ParameterizedTest
    @CsvSource({"IPC,listener", "IPC,connector", "UDP,listener", "UDP,connector"})
    void peerThatRestartsAtOnceIsFoundAgain(Way way, String victim) throws Exception {
        play(way, victim, Duration.ofHours(1));
        Child first = startVictim(1);
        awaitStory(heard, "JOINED", "level 1", "running");

        first.kill();
        Child second = startVictim(2);

        awaitStory(heard, "JOINED", "level 1", "running", "LEFT", "JOINED", "level 2", "running");
        awaitStory(second.lines, "JOINED", "level 0", "running");
    }

    @Tag("long")
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no SIGSTOP")
    @ParameterizedTest
    @CsvSource({"IPC,listener", "IPC,connector", "UDP,listener", "UDP,connector"})
    void peerFrozenForFifteenSecondsLeavesAndComesBack(Way way, String victim) throws Exception {
        play(way, victim, DEFAULT_TIMEOUT);
        Child child = startVictim(1);
        awaitStory(heard, "JOINED", "level 1", "running");
        awaitStory(child.lines, "JOINED", "level 0", "running");

        child.signal("STOP");
        for (int second = 0; second < 15; second++) {
            long frames = game.frames.get();
            Thread.sleep(1000);
            Waits.until(() -> game.frames.get() > frames, () -> heard);
        }
        awaitStory(heard, "JOINED", "level 1", "running", "LEFT");
        child.signal("CONT");

        awaitStory(heard, "JOINED", "level 1", "running", "LEFT", "JOINED", "level 1", "running");
        awaitStory(child.lines, "JOINED", "level 0", "running", "LEFT", "JOINED", "level 0", "running");
    }

    @Test
    void whatACrashLeftIsSweptUpByTheNextBridgeAndWhatLivesIsNot() throws Exception {
        play(Way.UDP, "connector", Duration.ofSeconds(2));
        Child child = startVictim(1);
        awaitStory(heard, "JOINED", "level 1", "running");

        node("another", bridge -> bridge.listen(Way.IPC.freeAddress()));
        assertThat(directoriesOf(child.handle())).hasSize(1);

        child.kill();
        node("next", bridge -> bridge.listen(Way.UDP.freeAddress()));
        assertThat(directoriesOf(child.handle())).isEmpty();
    }

    private static void awaitStory(List<String> told, String... story) throws InterruptedException {
        Waits.until(() -> told.size() >= story.length, () -> told);
        assertThat(new ArrayList<>(told)).containsExactly(story);
    }
}
