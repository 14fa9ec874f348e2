package io.tickbus.record;

import static io.tickbus.record.harness.Topics.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Topic;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Press;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
    private Path file;

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("game.tbr");
    }

    @Test
    void aSeekStaysInTheFileThatWasOpenedThroughARenameAndAnInterrupt(@TempDir Path place) throws IOException {
        Path name = Films.record(place.resolve("last.tbr"), 2, (game, frame) -> Topics.count(game, frame));
        try (Recording recording = Recording.open(name)) {
            Files.move(name, place.resolve("older.tbr"));
            Films.record(name, 2, (game, frame) -> Topics.count(game, 50 + frame));

            Thread.currentThread().interrupt();
            recording.seek(1);

            assertThat(Thread.interrupted()).isTrue();
            assertThat(Films.play(recording)).containsExactly(List.of("count{n=1}"));
        }
    }

    @Test
    void aFileInAnArchiveCanBeSought(@TempDir Path place) throws IOException {
        Path loose = Films.record(place.resolve("game.tbr"), 2, (game, frame) -> Topics.count(game, frame));
        try (FileSystem zip = FileSystems.newFileSystem(place.resolve("report.zip"), Map.of("create", true));
                Recording recording = Recording.open(Files.copy(loose, zip.getPath("game.tbr")))) {
            recording.seek(1);

            assertThat(Films.play(recording)).containsExactly(List.of("count{n=1}"));
        }
    }

    @Test
    void aSeekInAnyOrderGivesTheRetainedValuesAsOfThenAndThenTheFrame() throws IOException {
        Random random = new Random(12);
        List<List<Message<Press>>> retainedAfter = recordWithRareChanges(random, 300);

        try (Bus bus = Bus.create();
                Recording recording = Recording.open(file)) {
            Inbox viewer = bus.inbox("viewer").open();
            List<Integer> counts = new ArrayList<>();
            viewer.subscribe(Count.TOPIC, count -> counts.add(count.get(Count.N)));
            for (int seek = 0; seek < 100; seek++) {
                int frame = seek % 10 == 0 ? 0 : random.nextInt(300);
                counts.clear();

                recording.seek(frame);
                assertThat(recording.playFrame(bus)).isTrue();
                viewer.drain();

                assertThat(bus.retained(Press.TOPIC)).isEqualTo(retainedAfter.get(frame));
                assertThat(counts).hasSize(2000).containsOnly(frame);
            }
            recording.seek(300);
            assertThat(recording.playFrame(bus)).isFalse();
            assertThat(bus.retained(Press.TOPIC)).isEqualTo(retainedAfter.get(299));
            assertThatThrownBy(() -> recording.seek(301)).hasMessageContaining("0 to 300");
        }
    }

    /** Some blocks have a change and some have none, and one value is older than the recording. */
    private List<List<Message<Press>>> recordWithRareChanges(Random random, int frames) throws IOException {
        List<List<Message<Press>>> retainedAfter = new ArrayList<>();
        try (Bus bus = Bus.create()) {
            bus.begin(Press.TOPIC).set(Press.CODE, -1).retain().post();
            Inbox main = bus.inbox("main").open();
            try (Recorder recorder = Recorder.of(main).start(file)) {
                for (int frame = 0; frame < frames; frame++) {
                    for (int message = 0; message < 2000; message++) {
                        count(bus, frame);
                        if (random.nextInt(25_000) == 0) {
                            bus.begin(Press.TOPIC)
                                    .to(random.nextInt(4))
                                    .set(Press.CODE, frame)
                                    .retain()
                                    .post();
                        }
                    }
                    if (frame == 200) {
                        bus.forget(Press.TOPIC);
                    } else if (frame % 70 == 69) {
                        bus.forget(Press.TOPIC, random.nextInt(4));
                    }
                    main.drain();
                    retainedAfter.add(bus.retained(Press.TOPIC));
                }
            }
        }
        return retainedAfter;
    }

    @Test
    void aFullBusLosesNothing() throws IOException {
        Films.record(file, 1, (bus, frame) -> IntStream.range(0, 100).forEach(n -> count(bus, n)));

        try (Bus bus = Bus.builder().capacity(64).maxCapacity(64).build();
                Recording recording = Recording.open(file)) {
            Inbox viewer = bus.inbox("viewer").open();
            List<Integer> counts = new ArrayList<>();
            viewer.subscribe(Count.TOPIC, count -> counts.add(count.get(Count.N)));

            assertThatThrownBy(() -> recording.playFrame(bus)).isInstanceOf(BusFullException.class);
            viewer.drain();
            assertThat(recording.playFrame(bus)).isTrue();
            viewer.drain();

            assertThat(counts).isEqualTo(IntStream.range(0, 100).boxed().toList());
        }
    }

    @Test
    void anUnknownTopicIsCountedAndNeverDeclaredButPlaysOnceTheGameDeclaresIt() throws IOException {
        Files.write(file, Bytes.recordingOfValue("recording.late", "Integer", new byte[] {7}));

        try (Recording recording = Recording.open(file)) {
            assertThat(Films.play(recording)).containsExactly(List.of());
            assertThat(recording.passedOver()).isOne();
            assertThat(Topic.find("recording.late")).isEmpty();

            Topic.of("recording.late", Integer.class);
            recording.seek(0);
            assertThat(Films.play(recording)).containsExactly(List.of("recording.late{value=7}"));
        }
    }
}
