package io.tickbus.examples.arena.game;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.examples.arena.game.Messages.Moved;
import io.tickbus.examples.arena.game.Messages.SetSpeed;
import io.tickbus.examples.arena.game.Messages.Spawned;
import io.tickbus.examples.arena.game.Messages.Speed;
import io.tickbus.examples.arena.game.Messages.Tick;
import io.tickbus.examples.arena.game.Messages.Trigger;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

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
            arena.bus().begin(SetSpeed.TOPIC).set(SetSpeed.SPEED, speed).post();
            arena.frame(10_000);
        }
        arena.settle();

        assertThat(times).containsExactly(10_000L, 12_000L, 22_000L);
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
    void theSameSeedGivesTheSameGame() {
        try (Arena twin = new Arena(1, Speaker.SILENT)) {
            assertThat(checksumOfMoves(twin)).isNotZero().isEqualTo(checksumOfMoves(arena));
        }
    }

    @Test
    void aShotIsHeard() {
        play(arena, 2);
        assertThat(sound.toByteArray()).containsOnly(0);

        arena.bus().begin(Trigger.TOPIC).set(Trigger.FIRING, true).post();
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
