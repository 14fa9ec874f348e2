package io.tickbus.record;

import static io.tickbus.record.harness.Topics.CHAT;
import static io.tickbus.record.harness.Topics.count;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.sun.management.ThreadMXBean;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Element;
import io.tickbus.record.harness.Topics.Every;
import io.tickbus.record.harness.Topics.Press;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecorderTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final Bus bus = Bus.create();
    private final Inbox main = bus.inbox("main").open();
    private Path file;

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("game.tbr");
    }

    @AfterEach
    void close() {
        bus.close();
    }

    @Test
    void aDrainIsAFrameAndSoIsAWholeSettleOrAdvance() throws Exception {
        Timeline timeline = bus.newTimeline();
        bus.begin(Press.TOPIC).postEvery(timeline, 1);
        main.subscribe(CHAT, chat -> count(bus, 9));

        try (Recorder recorder = Recorder.of(main).start(file)) {
            main.drain();
            count(bus, 1);
            count(bus, 2);
            main.drain(1);
            timeline.advance(2, main);
            bus.post(CHAT, "hi");
            assertThat(bus.settle(1, MINUTES, main)).isTrue();
            assertThat(bus.begin(Count.TOPIC).dispatch(main)).isFalse();
        }

        assertThat(Films.play(file))
                .containsExactly(
                        List.of(),
                        List.of("count{n=1}"),
                        List.of("count{n=2}", "key{code=0}", "key{code=0}"),
                        List.of("chat{value=hi}", "count{n=9}"));
    }

    @Test
    void notesComeBackInOrder() throws IOException {
        Films.record(
                file,
                options -> options.note("seed", "1").note("map", "é\n\ud83d").note("seed", "7"),
                0,
                null);

        try (Recording recording = Recording.open(file)) {
            assertThat(recording.notes()).containsExactly(entry("seed", "7"), entry("map", "é\n\ud83d"));
            assertThat(recording.isComplete()).isTrue();
        }
    }

    @Test
    void badOptionsAreRefused() {
        Recorder.Builder builder = Recorder.of(main).inputs(Press.TOPIC);

        assertThatThrownBy(() -> builder.exclude(Press.TOPIC)).hasMessageContaining("\"key\" is both");
        assertThatThrownBy(() -> builder.note("map", "x".repeat(1 << 20))).hasMessageContaining("past the limit");
    }

    @Test
    void aFileIsNeverOverwritten() throws IOException {
        Files.writeString(file, "precious");

        assertThatThrownBy(() -> Recorder.of(main).start(file)).isInstanceOf(FileAlreadyExistsException.class);
        assertThat(file).hasContent("precious");
    }

    @Test
    void afterAFlushTheFramesAreInTheFile() throws IOException {
        try (Recorder recorder = Recorder.of(main).start(file)) {
            count(bus, 1);
            main.drain();
            recorder.flush();

            try (Recording recording = Recording.open(file)) {
                assertThat(recording.frames()).isOne();
                assertThat(recording.isComplete()).isFalse();
            }
        }
    }

    @Test
    void theFramesBeforeAHangReachTheFileByThemselves() throws IOException {
        main.subscribe(CHAT, hang -> {
            try {
                while (Films.play(file).isEmpty()) {
                    Thread.yield();
                }
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
        try (Recorder recorder = Recorder.of(main).start(file)) {
            count(bus, 1);
            main.drain();
            bus.post(CHAT, "hang");

            assertThat(main.drain()).isOne();
        }
    }

    @Test
    void closingInAHandlerKeepsThatFrame() throws IOException {
        Recorder recorder = Recorder.of(main).start(file);
        main.subscribe(CHAT, quit -> {
            try {
                recorder.close();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
        bus.post(CHAT, "quit");
        count(bus, 1);

        main.drain();
        main.drain();

        assertThat(Films.play(file)).containsExactly(List.of("chat{value=quit}"));
    }

    @Test
    void closingTheBusFirstStillCompletesTheFileAndEndsTheThread() throws IOException {
        try (Recorder recorder = Recorder.of(main).start(file)) {
            main.drain();
            bus.close();
        }

        try (Recording recording = Recording.open(file)) {
            assertThat(recording.isComplete()).isTrue();
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("tickbus-recorder-main"));
    }

    @Test
    void aFrameAndAnObjectMayBeLargerThanABlock() throws IOException {
        String large = "x".repeat(3 << 20);
        Films.record(file, 3, (game, frame) -> {
            game.post(CHAT, large);
            for (int n = 0; n < 100_000; n++) {
                count(game, n);
            }
        });
        long[] sum = {0};
        main.subscribe(Count.TOPIC, count -> sum[0] += count.get(Count.N));
        main.subscribe(CHAT, chat -> sum[0] += chat.value().equals(large) ? 1 : 0);

        try (Recording recording = Recording.open(file)) {
            recording.seek(1);
            while (recording.playFrame(bus)) {
                main.drain();
            }
        }

        assertThat(sum[0]).isEqualTo(2 * (1 + 99_999L * 100_000 / 2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void primitivesAndEnumsAreRecordedWithNoGarbage(boolean inputsOnly) throws IOException {
        Recorder.Builder builder = Recorder.of(main).inputs(Press.TOPIC).exclude(Count.TOPIC);
        long garbage = 0;
        try (Recorder recorder = (inputsOnly ? builder.inputsOnly() : builder).start(file)) {
            for (int frame = -100; frame < 300; frame++) {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                postPrimitives();
                main.drain();
                garbage += frame < 0 ? 0 : THREADS.getCurrentThreadAllocatedBytes() - before;
                recorder.flush();
            }
        }

        assertThat(garbage).as("bytes in 300 frames of 1,002 messages").isLessThan(2000);
    }

    @Test
    void primitivesAndEnumsArePlayedBackWithNoGarbage() throws IOException {
        try (Recorder recorder = Recorder.of(main).start(file)) {
            for (int frame = 0; frame < 400; frame++) {
                postPrimitives();
                main.drain();
            }
        }
        long garbage = 0;
        try (Recording recording = Recording.open(file)) {
            for (int frame = -100; frame < 300; frame++) {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                int taken = recording.playFrame(bus) ? main.drain() : 0;
                garbage += frame < 0 ? 0 : THREADS.getCurrentThreadAllocatedBytes() - before;
                assertThat(taken).isEqualTo(1002);
            }
        }

        assertThat(garbage).as("bytes in 300 frames of 1,002 messages").isLessThan(10_000);
    }

    private void postPrimitives() {
        for (int entity = 0; entity < 1000; entity++) {
            bus.begin(Every.TOPIC)
                    .to(entity)
                    .set(Every.LONG, 1000L * entity)
                    .set(Every.FLOAT, entity)
                    .set(Every.ENUM, Element.AIR)
                    .post();
        }
        count(bus, 1);
        bus.begin(Press.TOPIC).retain().post();
    }
}
