package io.tickbus.record;

import static io.tickbus.record.harness.Topics.count;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.FormatMethod;
import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Press;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Measures and prints what checkpoints and trimming cost. It takes a while, so only the profile "large" runs it. */
class BlackBoxCheck {
    private static final int MINUTE = 3600;
    private static final int MESSAGES = 20;

    private final Bus bus = Bus.create();
    private final Inbox main = bus.openInbox("main");
    private final byte[] world = new byte[1 << 20];

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        bus.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 64})
    void aCheckpointCostsUnderAMillisecondBeyondItsSaver(int mebibytes) throws IOException {
        for (int target = 0; target < 100_000; target++) {
            bus.begin(Count.TOPIC).to(target).retain().post();
        }
        long[] beyond = new long[mebibytes == 1 ? 200 : 20];
        try (Recorder recorder = Recorder.of(main).keepLast(1).start(folder.resolve("game"))) {
            for (int round = 0; round < beyond.length; round++) {
                main.drain();
                recorder.flush();
                for (int queued = 0; queued < 10_000; queued++) {
                    count(bus, queued);
                }
                long[] saving = {0};
                Recorder.Saver saver = out -> {
                    long start = System.nanoTime();
                    for (int left = mebibytes; left > 0; left--) {
                        out.write(world);
                    }
                    saving[0] = System.nanoTime() - start;
                };
                long start = System.nanoTime();
                boolean made = recorder.checkpoint(saver);
                beyond[round] = System.nanoTime() - start - saving[0];
                assertThat(made).isTrue();
            }
        }

        long first = beyond[0];
        Arrays.sort(beyond, 1, beyond.length);
        print(
                "%d MiB: beyond the saver, first %d us, median %d us, worst later one %d us",
                mebibytes, first / 1000, beyond[beyond.length / 2] / 1000, beyond[beyond.length - 1] / 1000);
        assertThat(beyond[beyond.length * 9 / 10]).isLessThan(1_000_000);
    }

    @Test
    void tenHoursLeaveTheFileAndTheHeapFlat() throws IOException {
        Path file = folder.resolve("game");
        long[] sizes = new long[10];
        long[] heaps = new long[10];
        try (Recorder recorder = Recorder.of(main).keepLast(5).start(file)) {
            for (int hour = 0; hour < sizes.length; hour++) {
                play(recorder, 60);
                sizes[hour] = Files.size(file);
                System.gc();
                heaps[hour] =
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            }
        }

        print("file by hour: %s%nheap by hour: %s", Arrays.toString(sizes), Arrays.toString(heaps));
        assertThat(sizes[9]).isLessThan(sizes[0] + sizes[0] / 100);
        assertThat(heaps[9]).isLessThan(Arrays.stream(heaps, 0, 3).min().orElseThrow() + (1 << 20));
    }

    @Test
    void aStartFromTheLastCheckpointTakesNoLongerInALongFile() throws IOException {
        List<Path> files = List.of(folder.resolve("short"), folder.resolve("long"));
        for (Path file : files) {
            try (Recorder recorder = Recorder.of(main).start(file)) {
                play(recorder, file.equals(files.get(0)) ? 2 : 600);
            }
        }
        long[][] nanos = new long[2][41];
        for (int round = 0; round < nanos[0].length; round++) {
            for (int file = 0; file < 2; file++) {
                long start = System.nanoTime();
                Replay.of(main)
                        .from(Long.MAX_VALUE, in -> in.readNBytes(world, 0, world.length))
                        .start(files.get(file))
                        .close();
                nanos[file][round] = System.nanoTime() - start;
            }
        }

        for (int file = 0; file < 2; file++) {
            Arrays.sort(nanos[file]);
            print("start in %,d bytes: median %d us", Files.size(files.get(file)), nanos[file][20] / 1000);
        }
        assertThat(nanos[1][20]).isLessThan(nanos[0][20] * 3 / 2);
    }

    @Test
    void aFrameThatNeverEndsIsInTheFileWithinASecond() throws IOException {
        Path file = folder.resolve("game");
        long[] worst = {0};
        main.subscribe(Count.TOPIC, hang -> {
            long start = System.nanoTime();
            while (framesIn(file) <= hang.get(Count.N)) {
                LockSupport.parkNanos(5_000_000);
            }
            worst[0] = Math.max(worst[0], System.nanoTime() - start);
        });
        try (Recorder recorder = Recorder.of(main).start(file)) {
            for (int frame = 0; frame < 5; frame++) {
                count(bus, frame);
                main.drain();
            }
        }

        print("a hang was in the file after at most %d ms", worst[0] / 1_000_000);
        assertThat(worst[0]).isBetween(1L, 1_000_000_000L);
    }

    private static long framesIn(Path file) {
        try (Recording recording = Recording.open(file)) {
            return recording.frames();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Each minute has a checkpoint of 1 MiB, and each frame retains a value for one of 1,000 targets. */
    private void play(Recorder recorder, int minutes) throws IOException {
        for (int minute = 0; minute < minutes; minute++) {
            assertThat(recorder.checkpoint(out -> out.write(world))).isTrue();
            for (int frame = 0; frame < MINUTE; frame++) {
                for (int message = 1; message < MESSAGES; message++) {
                    count(bus, message);
                }
                bus.begin(Press.TOPIC).to(frame % 1000).retain().post();
                main.drain();
            }
            recorder.flush(); // as a minute of real time would
        }
    }

    @FormatMethod
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
