package io.tickbus.record;

import static io.tickbus.record.harness.Topics.CHAT;
import static io.tickbus.record.harness.Topics.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.harness.Topics.Press;
import io.tickbus.record.internal.capture.RecorderTap;
import io.tickbus.record.internal.file.Setup;
import io.tickbus.record.internal.file.Trimmer;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class KeepLastTest {
    private final List<HandlerException> reports = new CopyOnWriteArrayList<>();
    private final Bus bus = Bus.builder().onError(reports::add).build();
    private final Inbox main = bus.openInbox("main");
    private Path folder;
    private Path file;
    private int frame;

    @BeforeEach
    void name(@TempDir Path temporary) {
        folder = temporary;
        file = folder.resolve("game.tbr");
    }

    @AfterEach
    void close() {
        bus.close();
    }

    @Test
    void theOneFileStartsAtTheNthLatestCheckpoint() throws IOException {
        try (Recorder recorder = Recorder.of(main).keepLast(2).note("seed", "7").start(file)) {
            play(3);
            checkpointAndPlay(recorder, 1);
            assertThat(extent()).isEqualTo("0 to 8, checkpoints [3]");
            checkpointAndPlay(recorder, 1);
            assertThat(extent()).isEqualTo("3 to 13, checkpoints [3, 8]");
            checkpointAndPlay(recorder, 10);
        }

        assertThat(extent()).isEqualTo("53 to 63, checkpoints [53, 58]");
        assertThat(reports).isEmpty();
        try (Recording recording = Recording.open(file);
                Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(file);
            assertThat(recording.isComplete()).isTrue();
            assertThat(recording.notes()).containsEntry("seed", "7");
            assertThat(Films.play(recording)).hasSize(10).startsWith(List.of("count{n=53}"));
            assertThatThrownBy(() -> recording.seek(52)).hasMessageContainingAll("trimmed", "pass 53 to 63");
        }
        assertThatThrownBy(() -> Replay.start(main, file)).hasMessageContainingAll("starts at frame 53", ".from(");
        assertThatThrownBy(() -> Recorder.of(main).keepLast(0)).hasMessageContaining("1 or more");
    }

    @Test
    void aSeekStillHasTheValuesThatWereRetainedBeforeTheCut() throws IOException {
        bus.begin(CHAT).to(1).value("before the recording").retain().post();
        main.drain();
        try (Recorder recorder = Recorder.of(main).keepLast(1).start(file)) {
            bus.begin(CHAT).to(2).value("forgotten").retain().post();
            for (int target = 0; target < 40_000; target++) { // more than one block holds
                bus.begin(Press.TOPIC)
                        .to(target)
                        .set(Press.CODE, target)
                        .retain()
                        .post();
            }
            checkpointAndPlay(recorder, 2);
            bus.forget(CHAT, 2);
            bus.begin(CHAT).to(3).value("cut off").retain().post();
            checkpointAndPlay(recorder, 3);
        }

        try (Recording recording = Recording.open(file)) {
            recording.seek(recording.firstFrame());

            assertThat(Films.play(recording).get(0))
                    .hasSize(40_003)
                    .startsWith("chat{to=1, value=before the recording}", "key{to=0, code=0}")
                    .endsWith("key{to=39999, code=39999}", "chat{to=3, value=cut off}", "count{n=20}");
        }
    }

    @Test
    void aCopyMadeAtAnyInstantIsAGoodRecording() throws Exception {
        CompletableFuture<Void> copier;
        Set<Long> firstFrames = new HashSet<>();
        try (Recorder recorder = Recorder.of(main).keepLast(2).start(file)) {
            checkpointAndPlay(recorder, 1);
            copier = CompletableFuture.runAsync(() -> {
                while (firstFrames.size() < 15) {
                    firstFrames.add(checkCopy());
                }
            });
            while (!copier.isDone()) {
                checkpointAndPlay(recorder, 1);
            }
        }

        copier.get();
    }

    private long checkCopy() {
        try (Recording copy = Recording.open(Files.write(folder.resolve("copy"), Files.readAllBytes(file)))) {
            assertThat(copy.checkpoints()).startsWith(copy.firstFrame());
            assertThat(Films.play(copy)).startsWith(List.of("count{n=" + copy.firstFrame() + "}"));
            return copy.firstFrame();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Test
    void aReaderKeepsWhatItOpenedAndTheFileIsTrimmedOnceItHasGone() throws IOException {
        try (Recorder recorder = Recorder.of(main).keepLast(1).start(file)) {
            checkpointAndPlay(recorder, 1);
            try (Recording reader = Recording.open(file)) {
                checkpointAndPlay(recorder, 2);
                reader.seek(1);

                assertThat(Films.play(reader)).hasSize(4).startsWith(List.of("count{n=1}"));
            }
            checkpointAndPlay(recorder, 1);
        }

        assertThat(extent()).isEqualTo("15 to 20, checkpoints [15]");
        assertThat(reports).isEmpty();
    }

    @Test
    void aFileThatHasTakenItsNameIsLeftAloneAndTheRecordingGrowsWithOneReport() throws IOException {
        Path moved = folder.resolve("moved.tbr");
        try (Recorder recorder = Recorder.of(main).keepLast(1).start(file)) {
            checkpointAndPlay(recorder, 2);
            Files.move(file, moved);
            Files.writeString(file, "precious");
            checkpointAndPlay(recorder, 12);
        }

        assertThat(file).hasContent("precious");
        assertThat(Films.play(moved)).hasSize(65);
        assertThat(reports)
                .singleElement()
                .extracting(Throwable::getCause)
                .asString()
                .contains("cannot be trimmed", "another file");
    }

    @Test
    void damageBeforeTheFirstCheckpointOfATrimmedFileStopsNoReplay() throws IOException {
        bus.begin(Topics.CHAT).value("early").retain().post();
        try (Recorder recorder = Recorder.of(main).keepLast(1).start(file)) {
            checkpointAndPlay(recorder, 2);
        }
        byte[] bytes = Files.readAllBytes(file);
        bytes[Bytes.blockEnds(bytes).get(1) - 1] ^= 4;
        Files.write(file, bytes);

        try (Replay replay = Replay.of(main).from(0, in -> {}).start(file)) {
            assertThat(replay.frame()).isEqualTo(5);
        }
    }

    /** The trimmer closes the file to rename it, and here finds its folder gone just then. */
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows renames no folder that holds an open file")
    void aFileThatCannotBeOpenedAgainAtOnceIsOpenedAtTheNextWrite() throws Exception {
        Path home = Files.createDirectory(folder.resolve("home"));
        Path away = folder.resolve("away");
        file = home.resolve("game.tbr");
        OutputStream vanishing = new FilterOutputStream(Files.newOutputStream(file)) {
            @Override
            public void close() throws IOException {
                super.close();
                Files.move(home, away);
            }
        };
        Trimmer trimmer = new Trimmer(file, vanishing, 1);
        Setup setup = new Setup(false, Map.of(), Set.of(), Set.of());
        RecorderTap recorder = RecorderTap.start(main, setup, Codecs.builder().build(), file, trimmer);
        play(2);
        assertThat(recorder.checkpoint(out -> {})).isTrue();
        recorder.flush();
        trimmer.await(Long.MAX_VALUE);
        Files.move(away, home);

        play(3);
        recorder.close();

        assertThat(reports).isEmpty();
        assertThat(extent()).isEqualTo("0 to 5, checkpoints [2]");
    }

    private void checkpointAndPlay(Recorder recorder, int times) throws IOException {
        for (int time = 0; time < times; time++) {
            assertThat(recorder.checkpoint(out -> out.write(new byte[5000]))).isTrue();
            play(5);
            recorder.flush();
        }
    }

    private void play(int frames) {
        for (int left = frames; left > 0; left--) {
            count(bus, frame++);
            main.drain();
        }
    }

    private String extent() throws IOException {
        try (Recording recording = Recording.open(file)) {
            return recording.firstFrame() + " to " + recording.frames() + ", checkpoints " + recording.checkpoints();
        }
    }
}
