package io.tickbus.examples.arena.game;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.examples.arena.game.Messages.Elapsed;
import io.tickbus.examples.arena.game.Messages.Health;
import io.tickbus.examples.arena.game.Messages.Moved;
import io.tickbus.examples.arena.game.Messages.Score;
import io.tickbus.examples.arena.game.Messages.SetSpeed;
import io.tickbus.examples.arena.game.Messages.Spawned;
import io.tickbus.examples.arena.game.Messages.Speed;
import io.tickbus.examples.arena.game.Messages.Status;
import io.tickbus.examples.arena.game.Messages.Tick;
import io.tickbus.examples.arena.game.Messages.Trigger;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ArenaTest {
    private final ByteArrayOutputStream sound = new ByteArrayOutputStream();
    private final Arena arena = new Arena(1, new Speaker() {
        @Override
        public int room() {
            return 1000;
        }

        @Override
        public void write(byte[] samples, int length) {
            sound.write(samples, 0, length);
        }
    });

    @AfterEach
    void close() {
        arena.close();
    }

    @Test
    void pauseStopsTheTimelineAndSlowMotionScalesIt() {
        List<Long> times = new ArrayList<>();
        arena.mainLoop().subscribe(Tick.TOPIC, m -> times.add(m.get(Tick.NOW)));

        for (Speed speed : List.of(Speed.NORMAL, Speed.PAUSED, Speed.PAUSED, Speed.SLOW, Speed.NORMAL)) {
            setSpeed(speed);
            arena.frame(10_000);
        }
        arena.settle();

        assertThat(times).containsExactly(10_000L, 12_000L, 22_000L);
    }

    @ParameterizedTest
    @ValueSource(longs = {-5, Long.MAX_VALUE})
    void aFrameTimeTypedInTheConsoleIsKeptWithinASecond(long typed) {
        List<Long> times = new ArrayList<>();
        arena.mainLoop().subscribe(Tick.TOPIC, m -> times.add(m.get(Tick.NOW)));
        arena.mainLoop()
                .subscribe(
                        Messages.QUIT,
                        m -> arena.bus()
                                .begin(Elapsed.TOPIC)
                                .set(Elapsed.MICROS, typed)
                                .post());

        arena.bus().post(Messages.QUIT);
        play(arena, 2);

        assertThat(times).last().isEqualTo(Arena.FRAME_MICROS + (typed < 0 ? 0 : 1_000_000));
    }

    @Test
    void aRestartLeavesNothingOfTheOldLevel() {
        play(arena, 10);
        arena.bus().post(Messages.RESTART);
        play(arena, 1);
        long spawnedBefore = arena.statistics().count(Spawned.TOPIC);
        assertThat(spawnedBefore).isEqualTo(2 * (World.DRONES + 1));

        long movedBefore = arena.statistics().count(Moved.TOPIC);
        play(arena, 1);
        assertThat(arena.statistics().count(Moved.TOPIC) - movedBefore).isEqualTo(World.DRONES + 1);
    }

    @Test
    void aPausedGunHoldsItsFireAndLearnsThatTheTriggerWasLetGo() {
        List<Long> bullets = bulletsFired();
        play(arena, 2);
        setSpeed(Speed.PAUSED);
        pull(true);
        play(arena, 2);
        assertThat(bullets).isEmpty();

        pull(false);
        setSpeed(Speed.NORMAL);
        play(arena, 20);
        assertThat(bullets).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 60, 125})
    void theGunKeepsItsPaceAtAnyFrameRate(int framesPerSecond) {
        List<Long> bullets = bulletsFired();
        play(arena, 2);
        pull(true);
        for (int frame = 0; frame < framesPerSecond; frame++) {
            arena.frame(950_000 / framesPerSecond);
        }

        assertThat(bullets).hasSize(3 * (1 + 950 / 90));
    }

    @Test
    void aHudThatAttachesLateLearnsTheState() {
        arena.bus().post(Messages.RESTART);
        setSpeed(Speed.PAUSED);
        play(arena, 2);
        List<String> hud = new ArrayList<>();
        arena.mainLoop().subscribeRetained(Status.TOPIC, m -> hud.add(m.toString()));
        arena.mainLoop().subscribeRetained(Score.TOPIC, m -> hud.add(m.toString()));
        arena.mainLoop().subscribeRetained(Health.TOPIC, m -> hud.add(m.toString()));
        play(arena, 1);

        assertThat(hud)
                .containsExactlyInAnyOrder(
                        "game.status{level=2, speed=PAUSED}", "statistics.score{kills=0}", "player.health{left=100.0}");
    }

    @Test
    void theSameSeedGivesTheSameGame() {
        try (Arena twin = new Arena(1, Speaker.SILENT)) {
            assertThat(checksumOfMoves(twin)).isNotZero().isEqualTo(checksumOfMoves(arena));
        }
    }

    @Test
    void aShotIsHeard() {
        play(arena, 2);
        assertThat(sound.toByteArray()).containsOnly(0);

        pull(true);
        play(arena, 2);
        assertThat(sound.toByteArray()).hasSize(4000).isNotEqualTo(new byte[4000]);
    }

    @Test
    void aMessageForNoEntityIsReportedAndTheGameGoesOn() {
        List<String> errors = new ArrayList<>();
        arena.mainLoop()
                .subscribe(Messages.ERROR, m -> errors.add(m.value().getCause().getMessage()));

        arena.bus().begin(Moved.TOPIC).to(-5).post();
        play(arena, 3);

        assertThat(errors).containsExactly("no entity -5; IDs run from 0 to 2464");
        assertThat(arena.statistics().count(Moved.TOPIC)).isGreaterThan(World.DRONES);
    }

    private void setSpeed(Speed speed) {
        arena.bus().begin(SetSpeed.TOPIC).set(SetSpeed.SPEED, speed).post();
    }

    private void pull(boolean firing) {
        arena.bus().begin(Trigger.TOPIC).set(Trigger.FIRING, firing).post();
    }

    private List<Long> bulletsFired() {
        List<Long> bullets = new ArrayList<>();
        arena.mainLoop().subscribe(Spawned.TOPIC, m -> {
            if (m.target() >= World.FIRST_BULLET) {
                bullets.add(m.target());
            }
        });
        return bullets;
    }

    private static long checksumOfMoves(Arena arena) {
        AtomicLong checksum = new AtomicLong();
        new Autopilot(arena.bus()).attach(arena.mainLoop());
        arena.mainLoop()
                .subscribe(Moved.TOPIC, m -> checksum.set(31 * checksum.get() + Float.floatToIntBits(m.get(Moved.X))));
        play(arena, 40);
        return checksum.get();
    }

    private static void play(Arena arena, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            arena.frame(Arena.FRAME_MICROS);
        }
        arena.settle();
    }
}
