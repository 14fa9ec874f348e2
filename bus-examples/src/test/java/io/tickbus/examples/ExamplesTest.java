package io.tickbus.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.examples.arena.ArenaCommand;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** Runs each example in a JVM of its own, and all but the window without libGDX on the class path. */
@Timeout(120)
class ExamplesTest {
    @TempDir
    Path folder;

    @Test
    void noNameAndHelpListTheExamples() throws Exception {
        assertThat(run())
                .contains("  hello ", "  ecs ", "  objects ", "  dungeon ", "  arena ")
                .isEqualTo(run("--help"));
    }

    @Test
    void helloPrintsOneHundredGreetings() throws Exception {
        assertThat(run("hello").lines()).hasSize(100).containsOnly("I received: Hi!");
    }

    @Test
    void ecsDeliversToTheSystemAndToAnOutsider() throws Exception {
        assertThat(run("ecs").lines())
                .containsExactly(
                        "MovementSystem: movement (40.0, 0.2, 0.0)",
                        "Camera: following entity 3",
                        "MovementSystem: rotation (20.0, 0.0, 0.0)",
                        "Half a second later, entity 3 is at (20.0, 0.1, 0.0)",
                        "Radar: 16 moves, and the ship is 20 away");
    }

    @Test
    void objectsHearOnlyTheirOwnMessagesAndDoNotGrowWithTheTypes() throws Exception {
        String output = run("objects");

        assertThat(output.lines())
                .hasSize(6)
                .startsWith(
                        "door armour: dented by 5",
                        "door hinge: creaks",
                        "door armour: unregistered",
                        "chest armour: dented by 9");
        assertThat(figure(output, "^10000 message types: (\\d+) bytes per object"))
                .isPositive()
                .isLessThanOrEqualTo(figure(output, "^10 message types: (\\d+) bytes per object"));
    }

    @Test
    void dungeonIsWonOnceNothingVetoesTheGate() throws Exception {
        assertThat(run("dungeon").lines())
                .containsExactly(
                        "QuestStarted[goal=open the gate]",
                        "DoorHeld[door=gate, reason=it is locked]",
                        "RoomEntered[room=cellar]",
                        "MonsterAppeared[monster=rat]",
                        "MonsterHit[monster=rat, damage=3]",
                        "MonsterDied[monster=rat]",
                        "ItemFound[item=SWORD]",
                        "RoomEntered[room=hall]",
                        "MonsterAppeared[monster=orc]",
                        "MonsterAppeared[monster=bat]",
                        "MonsterHit[monster=orc, damage=8]",
                        "HeroHit[by=orc, damage=6]",
                        "MonsterHit[monster=orc, damage=8]",
                        "MonsterDied[monster=orc]",
                        "ItemFound[item=KEY]",
                        "LevelGained[level=2]",
                        "DoorHeld[door=gate, reason=the bat is in the way]",
                        "MonsterHit[monster=bat, damage=8]",
                        "MonsterDied[monster=bat]",
                        "ItemFound[item=POTION]",
                        "PotionDrunk[healed=6]",
                        "DoorOpened[door=gate]",
                        "QuestCompleted[goal=open the gate]",
                        "Won after 8 events of combat; health fell to 14");
    }

    @Test
    void headlessArenaAddsUpAndAllocatesNothing() throws Exception {
        String output = run("arena", "--headless");

        assertThat(output)
                .contains("600 frames", "on all 5 threads: 0 bytes (p50); 0 of 300 frames allocated, 0 bytes in all");
        assertThat(figure(output, "^([\\d,]+) deaths")).isGreaterThan(100);
        long posted = 0;
        for (String subsystem : List.of("gameplay", "physics", "ai", "audio", "statistics")) {
            posted += figure(output, "^" + subsystem + " +([\\d,]+) ");
            assertThat(figure(output, "^" + subsystem + " +[\\d,]+ +([\\d,]+) "))
                    .isPositive();
        }
        assertThat(figure(output, "^Totals agree: ([\\d,]+) posted"))
                .isEqualTo(posted)
                .isGreaterThan(1_000_000);
        assertThat(output).containsPattern("Drain time per frame: p50 [\\d.]+ us, p99 [\\d.]+ us, max [\\d.]+ us");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoDisplayTheArenaPointsToHeadless() throws Exception {
        assertThat(new Launched(folder, Launched.CLASS_PATH, List.of("arena"))
                        .exitsWith(1)
                        .lines())
                .singleElement()
                .asString()
                .contains("no display", "--headless");
    }

    @ParameterizedTest
    @CsvSource({
        "--headless --frames 0, --frames 0 is too few",
        "--screenshot a.png, needs --frames",
        "--headless --frames 9 --screenshot a.png, drop --headless",
        "--frames 9 --screenshot no/such/folder/a.png, a folder that exists",
        "--headless --record no/such/folder/a.tickbus, a folder that exists",
        "--headless --inputs-only, needs --record",
        "--headless --replay no-such-file, name one that --record made",
        "--headless --record a --replay b, drop --record or --replay",
        "--headless --watch ipc:a --serve ipc:a, --watch plays no game",
        "--headless --watch nonsense, ipc:",
        "--headless --serve nonsense, ipc:"
    })
    void badArenaOptionsNameTheFix(String options, String advice) {
        StringWriter errors = new StringWriter();

        int status = new CommandLine(new ArenaCommand())
                .setErr(new PrintWriter(errors))
                .execute(options.split(" "));

        assertThat(status).isEqualTo(CommandLine.ExitCode.USAGE);
        assertThat(errors.toString()).contains(advice);
    }

    private String run(String... arguments) throws Exception {
        return Launched.start(folder, arguments).exitsWith(0);
    }

    private static long figure(String output, String pattern) {
        Matcher matcher = Pattern.compile(pattern, Pattern.MULTILINE).matcher(output);
        assertThat(matcher.find()).as("%s in%n%s", pattern, output).isTrue();
        return Long.parseLong(matcher.group(1).replace(",", ""));
    }
}
