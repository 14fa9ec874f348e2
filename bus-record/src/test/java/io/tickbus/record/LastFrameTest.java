package io.tickbus.record;

import static io.tickbus.record.harness.Topics.count;
import static io.tickbus.record.harness.Topics.key;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Press;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LastFrameTest {
    private final Bus bus = Bus.create();
    private final Inbox main = bus.openInbox("main");
    private final List<String> heard = new ArrayList<>();
    private Path file;

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("game.tbr");
    }

    @AfterEach
    void close() {
        bus.close();
    }

    /** A key makes the game count twice, and the second count hangs it. With a key of 0, an afterDrain action does. */
    private static void listen(Bus bus, Inbox inbox, Runnable hang) {
        boolean[] afterwards = {false};
        inbox.subscribe(Press.TOPIC, key -> {
            afterwards[0] = key.get(Press.CODE) == 0;
            count(bus, 1);
            count(bus, afterwards[0] ? 1 : 2);
        });
        inbox.subscribe(Count.TOPIC, count -> {
            if (count.get(Count.N) == 2) {
                hang.run();
            }
        });
        inbox.afterDrain(() -> {
            if (afterwards[0]) {
                hang.run();
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"false, 7", "true, 7", "true, 0"})
    void aHangReachesTheFileByItselfAndHappensAgain(boolean inputsOnly, int code) throws IOException {
        Path sent = file.resolveSibling("sent.tbr");
        listen(bus, main, () -> copyOnceItHas(2, sent));
        Recorder.Builder options = Recorder.of(main).inputs(Press.TOPIC);
        try (Recorder recorder = (inputsOnly ? options.inputsOnly() : options).start(file)) {
            main.drain();
            key(bus, code);
            main.drain();
        }

        try (Bus second = Bus.create()) {
            Inbox again = second.openInbox("main");
            again.subscribeAll(message -> heard.add(message.topic().name()));
            try (Replay replay = Replay.start(again, sent)) {
                listen(second, again, () -> heard.add("hang in frame " + replay.frame()));
                while (replay.isPlaying()) {
                    key(second, 99);
                    again.drain();
                }
                assertThat(replay.divergence()).isEmpty();
            }
        }
        assertThat(heard).containsExactly("key", "count", "count", "hang in frame 1");
        assertThat(Films.play(file)).as("once the frame has ended after all").hasSize(2);
    }

    private void copyOnceItHas(int frames, Path copy) {
        try {
            while (Films.play(Files.write(copy, Files.readAllBytes(file))).size() < frames) {
                LockSupport.parkNanos(10_000_000);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Test
    void aWatchdogThatClosesTheRecorderKeepsTheFrameUnderWay() throws Exception {
        CompletableFuture<Void> hanging = new CompletableFuture<>();
        CompletableFuture<Void> closed = new CompletableFuture<>();
        listen(bus, main, () -> {
            hanging.complete(null);
            closed.join();
        });
        CompletableFuture<Integer> game;
        try (Recorder recorder = Recorder.of(main).start(file)) {
            key(bus, 7);
            game = CompletableFuture.supplyAsync(main::drain);
            hanging.get();
        } finally {
            closed.complete(null);
        }

        assertThat(game.get()).isEqualTo(3);
        assertThat(Films.play(file)).containsExactly(List.of("key{code=7}", "count{n=1}", "count{n=2}"));
    }

    @Test
    void aLargeFrameThatWasCutOffByDamageIsNotPlayed() throws IOException {
        Films.record(file, 2, (game, frame) -> {
            for (int n = 0; n < 100_000 * frame; n++) {
                count(game, n);
            }
        });
        List<byte[]> bodies = Bytes.bodies(Files.readAllBytes(file));
        Bytes cut = Bytes.header(2, 1).block(new Bytes().raw(bodies.get(0)));
        for (byte[] body : bodies.subList(1, bodies.size() - 2)) {
            if (body[0] != 7) { // which a slow machine may have written
                cut.block(new Bytes().raw(body));
            }
        }

        assertThat(cut.toArray().length).isGreaterThan(100_000);
        assertThat(Films.play(Files.write(file, cut.toArray()))).hasSize(1);
    }
}
