package io.tickbus.record;

import static io.tickbus.record.harness.Topics.CHAT;
import static io.tickbus.record.harness.Topics.count;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import io.tickbus.Bus;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Jvm;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.internal.capture.RecorderTap;
import io.tickbus.record.internal.file.Setup;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RecorderFailureTest {
    private final List<HandlerException> reports = new CopyOnWriteArrayList<>();
    private final Bus bus = Bus.builder()
            .onError(reports::add)
            .closeTimeout(Duration.ofSeconds(1))
            .build();
    private final Inbox main = bus.inbox("main").open();
    private final Semaphore disk = new Semaphore(2); // the header and the set-up block
    private final CountDownLatch stalledFileClosed = new CountDownLatch(1);
    private Path file;

    /** Records numbered frames of 100 messages, and prints what is reported and how far it got. */
    static final class Game {
        public static void main(String[] arguments) throws IOException {
            try (Bus bus = Bus.builder()
                    .onError(failure -> System.out.println(failure.getCause().getMessage()))
                    .build()) {
                Inbox main = bus.inbox("main").open();
                try (Recorder recorder = Recorder.of(main).start(Path.of(arguments[0]))) {
                    for (int frame = 0; frame < Integer.parseInt(arguments[1]); frame++) {
                        for (int message = 0; message < 100; message++) {
                            count(bus, frame);
                        }
                        main.drain();
                        if (frame == 2000 && arguments.length > 2) {
                            recorder.flush();
                            System.out.println("flushed");
                        }
                    }
                }
                System.out.println("played to the end");
            }
        }
    }

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("game.tbr");
    }

    @AfterEach
    void close() {
        disk.release(1_000_000);
        bus.close();
    }

    @Test
    void aKilledProcessLeavesAFileThatOpens() throws Exception {
        Process game = new ProcessBuilder(Jvm.command(Game.class, file, Integer.MAX_VALUE, "flush")).start();
        try {
            assertThat(game.inputReader(UTF_8).readLine()).isEqualTo("flushed");
        } finally {
            game.destroyForcibly().waitFor();
        }

        assertThat(wholeFramesOfGame()).isGreaterThan(2000);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskStopsTheRecordingAndNotTheGame() throws Exception {
        List<String> limited = new ArrayList<>(List.of("bash", "-c", "ulimit -f 300 && LC_ALL=C exec \"$@\"", "bash"));
        limited.addAll(Jvm.command(Game.class, file, 10_000));

        Jvm.Outcome outcome = Jvm.run(limited);

        assertThat(outcome.output())
                .isEqualTo("the recording to \"" + file + "\" has stopped: File too large\nplayed to the end\n");
        assertThat(wholeFramesOfGame()).isBetween(1L, 9999L);
    }

    @Test
    void aStalledDiskStopsTheRecordingAndNotTheGame() throws IOException {
        RecorderTap recorder = recordToStalledDisk();
        String megabyte = "x".repeat(1 << 20);

        for (int frame = 0; frame < 40; frame++) {
            bus.post(CHAT, megabyte);
            assertThat(main.drain()).isOne();
        }
        disk.release(1_000_000);
        recorder.close();

        assertThat(reports)
                .singleElement()
                .extracting(Throwable::getCause)
                .asString()
                .contains("stalled", "32 MB");
        assertThat(Films.play(file)).hasSizeBetween(30, 39);
    }

    @Test
    void flushAndCloseGiveUpOnAStalledDisk() throws Exception {
        RecorderTap recorder = recordToStalledDisk();
        main.drain();

        assertThatThrownBy(recorder::flush).hasMessageContaining("stalled");
        assertThatThrownBy(recorder::close).hasMessageContaining("stalled");

        disk.release(1000);
        stalledFileClosed.await(); // Windows removes no folder in which a file is open
    }

    @Test
    void aFlushInTheReportOfAFullDiskDoesNotWaitForItsOwnThread() throws Exception {
        CompletableFuture<RecorderTap> recorder = new CompletableFuture<>();
        CompletableFuture<Throwable> flushed = new CompletableFuture<>();
        OutputStream full = new FilterOutputStream(OutputStream.nullOutputStream()) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (recorder.isDone()) {
                    throw new IOException("no space");
                }
            }
        };
        try (Bus patient = Bus.builder()
                .onError(report -> flushed.complete(catchThrowable(recorder.join()::flush)))
                .closeTimeout(Duration.ofHours(1))
                .build()) {
            Inbox inbox = patient.inbox("main").open();
            recorder.complete(RecorderTap.start(
                    inbox,
                    new Setup(false, Map.of(), Set.of(), Set.of()),
                    Codecs.builder().build(),
                    file,
                    full));

            inbox.drain();

            assertThat(flushed.get(20, SECONDS)).hasMessageContaining("no space");
        }
    }

    @Test
    void aDiskThatFillsInACheckpointCostsNothingBeforeItAndTheNextOneSaysSo() throws IOException {
        OutputStream small = new FilterOutputStream(Files.newOutputStream(file)) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, Math.min(length, 1000));
                if (length > 1000) {
                    throw new IOException("no space");
                }
            }
        };
        RecorderTap recorder = record(small);
        assertThat(recorder.checkpoint(out -> out.write(1))).isTrue();
        count(bus, 1);
        main.drain();
        assertThat(recorder.checkpoint(out -> out.write(new byte[5000]))).isTrue();

        assertThatThrownBy(recorder::flush).hasMessageContainingAll("has stopped", "no space");
        assertThatThrownBy(() -> recorder.checkpoint(out -> {})).hasMessageContaining("no space");
        recorder.close();
        assertThat(reports).hasSize(1);
        assertThat(Films.play(file)).containsExactly(List.of("count{n=1}"));
        try (Replay replay = Replay.of(main)
                .from(Long.MAX_VALUE, in -> assertThat(in).hasBinaryContent(new byte[] {1}))
                .start(file)) {
            assertThat(replay.frame()).isZero();
        }
    }

    @Test
    void checkpointsThatWaitForAStalledDiskTakeLittleMoreThanTheirBytesAndHaveALimit() throws IOException {
        RecorderTap recorder = recordToStalledDisk();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int frame = 0; frame < 1000; frame++) {
            assertThat(recorder.checkpoint(out -> out.write(1))).isTrue();
            count(bus, frame);
            main.drain();
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20 << 20);

        int made = 1000;
        while (recorder.checkpoint(out -> {})) {
            made++;
        }
        assertThat(made).as("at 8 KiB each").isBetween(32_000, 33_000);
        disk.release(1_000_000);
        main.close(); // which completes the file, and does not wait
        while (!isComplete()) {
            assertThat(Thread.interrupted()).as("timed out").isFalse();
        }
        assertThat(Films.play(file)).hasSize(1000).endsWith(List.of("count{n=999}"));
    }

    private boolean isComplete() throws IOException {
        try (Recording recording = Recording.open(file)) {
            return recording.isComplete();
        }
    }

    private RecorderTap record(OutputStream out) throws IOException {
        return RecorderTap.start(
                main,
                new Setup(false, Map.of(), Set.of(), Set.of()),
                Codecs.builder().build(),
                file,
                out);
    }

    private RecorderTap recordToStalledDisk() throws IOException {
        OutputStream stalled = new FilterOutputStream(Files.newOutputStream(file)) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                disk.acquireUninterruptibly();
                out.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                super.close();
                stalledFileClosed.countDown();
            }
        };
        return record(stalled);
    }

    private long wholeFramesOfGame() throws IOException {
        int[] frame = {0};
        main.subscribe(Count.TOPIC, count -> {
            if (count.get(Count.N) != frame[0]) {
                throw new AssertionError(count + " in frame " + frame[0]);
            }
        });
        try (Recording recording = Recording.open(file)) {
            for (; recording.playFrame(bus); frame[0]++) {
                assertThat(main.drain()).isEqualTo(100);
            }
            assertThat(reports).isEmpty();
            assertThat(recording.isComplete()).isFalse();
            assertThat(recording.frames()).isEqualTo(frame[0]);
            return frame[0];
        }
    }
}
