package io.tickbus.record;

import static io.tickbus.record.harness.Topics.CHAT;
import static io.tickbus.record.harness.Topics.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Films;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The file has a set-up block, a block for each frame, and an end. */
class DamageTest {
    private static final int FRAMES = 4;

    private Path file;
    private byte[] whole;
    private List<Integer> blockEnds;
    private List<List<String>> frames;

    @BeforeEach
    void record(@TempDir Path folder) throws IOException {
        file = folder.resolve("game.tbr");
        try (Bus bus = Bus.create()) {
            Inbox main = bus.inbox("main").open();
            try (Recorder recorder = Recorder.of(main).note("seed", "7").start(file)) {
                for (int frame = 0; frame < FRAMES; frame++) {
                    count(bus, frame);
                    bus.post(CHAT, "frame " + frame);
                    main.drain();
                    recorder.flush();
                }
            }
        }
        whole = Files.readAllBytes(file);
        blockEnds = Bytes.blockEnds(whole);
        frames = Films.play(file);
        assertThat(blockEnds).hasSize(FRAMES + 2);
        assertThat(frames).hasSize(FRAMES);
    }

    @Test
    void aCutAtAnyByte() throws IOException {
        for (int length = 0; length < whole.length; length++) {
            assertGivesTheBlocksBefore(length, Arrays.copyOf(whole, length));
        }
    }

    @Test
    void aTailOfZerosFromAnyByte() throws IOException {
        for (int from = 0; from < whole.length; from++) {
            byte[] zeroed = Arrays.copyOf(Arrays.copyOf(whole, from), whole.length + 100);
            assertGivesTheBlocksBefore(Arrays.mismatch(whole, zeroed), zeroed);
        }
    }

    @Test
    void anyFlippedBit() throws IOException {
        for (int bit = 0; bit < 8 * whole.length; bit++) {
            byte[] flipped = whole.clone();
            flipped[bit / 8] ^= (byte) (1 << bit % 8);
            assertGivesTheBlocksBefore(bit / 8, flipped);
        }
    }

    @Test
    void aMissingBlock() throws IOException {
        Bytes spliced = new Bytes().raw(Arrays.copyOf(whole, blockEnds.get(2)));
        spliced.raw(Arrays.copyOfRange(whole, blockEnds.get(3), whole.length));

        assertGivesTheBlocksBefore(blockEnds.get(2), spliced.toArray());
    }

    private void assertGivesTheBlocksBefore(int firstBadByte, byte[] damaged) throws IOException {
        Files.write(file, damaged);
        int blocks = (int) blockEnds.stream().filter(end -> end <= firstBadByte).count();
        if (blocks == 0) {
            assertThatThrownBy(() -> Recording.open(file))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("game.tbr");
            return;
        }
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.isComplete()).isFalse();
            assertThat(recording.frames()).isEqualTo(blocks - 1);
            assertThat(Films.play(recording)).isEqualTo(frames.subList(0, blocks - 1));
        }
    }
}
