package io.tickbus.bench.record;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.bench.Checksum;
import io.tickbus.bench.Workload;
import io.tickbus.record.Recorder;
import io.tickbus.record.Recording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A frame of the arena is posted and drained: as it is, with a recorder, or posted by a recording. */
@SuppressWarnings("NullAway.Init")
public class Recordings extends Workload {
    private static final int MAX_BYTES_A_MESSAGE = 18;

    /** Ten seconds of play, 22 MB. A playback has so many, and a recorder is flushed so often. */
    private static final int FRAMES = 600;

    @Param({"tickbus", "tickbus-record", "tickbus-play"})
    String contender;

    private final ArenaFrame game = new ArenaFrame();
    private final ExecutorService sweeper = Executors.newSingleThreadExecutor();
    private Bus bus;
    private Inbox main;
    private Path file;
    private @Nullable Recorder recorder;
    private @Nullable Recording recording;
    private long frames;

    @Setup
    public void open() throws IOException {
        bus = Bus.builder().capacity(CAPACITY).build();
        main = bus.inbox("main").open();
        file = Files.createTempDirectory("tickbus-bench").resolve("arena.tbr");
        switch (contender) {
            case "tickbus" -> {}
            case "tickbus-record" -> recorder = Recorder.of(main).start(file);
            case "tickbus-play" -> recording = recordAndOpen();
            default -> throw unknown("contender", contender);
        }
        game.listen(main);
    }

    private Recording recordAndOpen() throws IOException {
        try (Recorder once = Recorder.of(main).start(file)) {
            for (int frame = 0; frame < FRAMES; frame++) {
                ArenaFrame.post(bus);
                main.drain();
            }
        }
        checkSize(FRAMES);
        return Recording.open(file);
    }

    @Benchmark
    @OperationsPerInvocation(ArenaFrame.MESSAGES)
    public void record() throws IOException {
        if (recording == null) {
            ArenaFrame.post(bus);
        } else if (!recording.playFrame(bus)) {
            recording.seek(0);
            recording.playFrame(bus);
        }
        main.drain();
        if (++frames % FRAMES == 0 && recorder != null) {
            recorder.flush(); // so the time includes any that the disk falls behind by
            sweeper.execute(this::discardWritten);
        }
    }

    /** A run writes gigabytes. The recorder keeps its place in the file, so the size still tells how much. */
    private void discardWritten() {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(1); // ext4 takes a cut to nothing as a reason to write the file out
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @TearDown
    public void verify() throws IOException, InterruptedException, ExecutionException {
        sweeper.submit(sweeper::shutdown).get();
        if (recorder != null) {
            recorder.flush(); // throws if the recording stopped
            recorder.close();
            checkSize(frames);
        }
        if (recording != null) {
            recording.close();
        }
        bus.close();
        Files.deleteIfExists(file);
        Files.delete(file.getParent());
        Checksum.verify("the game", frames * ArenaFrame.expected(), game.sum);
    }

    private void checkSize(long recordedFrames) throws IOException {
        double bytes = (double) Files.size(file) / (recordedFrames * ArenaFrame.MESSAGES);
        if (bytes < Float.BYTES || bytes > MAX_BYTES_A_MESSAGE) {
            throw new IllegalStateException("the recording has " + bytes + " bytes a message");
        }
    }
}
