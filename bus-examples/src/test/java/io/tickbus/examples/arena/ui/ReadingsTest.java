package io.tickbus.examples.arena.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.examples.arena.game.Arena;
import io.tickbus.examples.arena.game.Messages.Tick;
import io.tickbus.examples.arena.game.Speaker;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ReadingsTest {
    @Test
    void showsTheFramesMessagesAndWhatItsHandlersAllocate() {
        try (Arena arena = new Arena(1, Speaker.SILENT)) {
            List<byte[]> litter = new ArrayList<>();
            arena.mainLoop().subscribe(Tick.TOPIC, m -> litter.add(new byte[100_000]));
            Readings readings = new Readings(arena);

            for (int frame = 0; frame <= 2 * Readings.PERIOD; frame++) {
                readings.frame(Arena.FRAME_MICROS);
                arena.awaitWorkers();
            }

            assertThat(readings.rates().get(0).topic()).isEqualTo("physics.moved");
            assertThat(readings.rates()).contains(new Readings.Rate("game.tick", 1));
            assertThat(readings.inboxes())
                    .filteredOn(inbox -> inbox.backlog() > 2000)
                    .singleElement()
                    .matches(inbox -> inbox.name().equals("gameplay"));
            assertThat(readings.meanDrainNanos()).isPositive();
            assertThat(readings.bytesPerFrame()).isBetween(100_000L, 150_000L);
            assertThat(litter).hasSize(2 * Readings.PERIOD);
        }
    }
}
