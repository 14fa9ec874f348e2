package io.tickbus.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tickbus.Bus;
import io.tickbus.Handler;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.record.Recorder;
import io.tickbus.record.Recording;
import io.tickbus.record.Replay;
import io.tickbus.record.Snapshot;
import io.tickbus.record.Trace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DebuggingTest {
    private final List<String> log = new ArrayList<>();

    // @start region=cellar
    static final Topic<Void> CLICK = Topic.named("cellar.click");
    static final Topic<Void> BURN = Topic.named("cellar.burn");
    static final Topic<Void> HURT = Topic.named("cellar.hurt");
    static final Topic<Void> DIED = Topic.named("cellar.died");

    record Torch(Bus bus, Timeline time) implements Handler<Void> {
        @Override
        public void onMessage(Message<Void> click) {
            bus.begin(HURT).to(click.target()).post();
            bus.begin(BURN).to(click.target()).postAfter(time, 30);
        }
    }

    record Fire(Bus bus) implements Handler<Void> {
        @Override
        public void onMessage(Message<Void> burn) {
            bus.begin(HURT).to(burn.target()).post();
        }
    }

    static final class Cellar {
        final byte[] health = new byte[100];
        final Bus bus;
        final Inbox main;
        final Timeline time;

        Cellar(Bus bus) {
            this.bus = bus;
            main = bus.openInbox("main");
            time = bus.newTimeline();
            Arrays.fill(health, (byte) 2);
            main.subscribe(CLICK, new Torch(bus, time));
            main.subscribe(BURN, new Fire(bus));
            main.subscribe(HURT, m -> hurt((int) m.target()));
        }

        void hurt(int rat) {
            if (health[rat] == 0) {
                throw new IllegalStateException("rat " + rat + " is dead");
            } else if (--health[rat] == 0) {
                bus.begin(DIED).to(rat).post();
            }
        }

        void save(OutputStream out) throws IOException {
            out.write(health);
            Snapshot.write(out, bus, time);
        }

        void load(InputStream in) throws IOException {
            in.readNBytes(health, 0, health.length);
            Snapshot.read(in, bus, time);
        }
    }
    // @end

    @Test
    void testersCrashIsFoundExplainedAndFixed(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("crash.tickbus");
        try (Bus bus = Bus.create()) {
            HandlerException crash = catchThrowableOfType(HandlerException.class, () -> play(new Cellar(bus), file));
            assertThat(crash).hasRootCauseMessage("rat 42 is dead");
        }
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.checkpoints()).containsExactly(3000L, 3600L, 4200L);
        }

        HandlerException again = catchThrowableOfType(HandlerException.class, () -> investigate(file));
        assertThat(again).hasRootCauseMessage("rat 42 is dead");
        String why = log.get(log.size() - 1);
        assertThat(log).hasSize(3);
        assertThat(withoutTimes(Files.readString(ManualTest.ROOT.resolve("docs/debugging.md"))))
                .contains(withoutTimes(why.replace(Thread.currentThread().getName() + '"', "main\"")));
        assertThat(again).hasMessageEndingWith(why.replace("\n", "\n    "));

        log.clear();
        tryTheFix(file);
        assertThat(log).singleElement().asString().contains("cellar.burn");
        assertThat(Files.readAllLines(ManualTest.ROOT.resolve("docs/debugging.md")))
                .containsSequence(log.get(0).lines().limit(3).toList());
    }

    private static String withoutTimes(String text) {
        return text.replaceAll("\\d+\\.\\d{3} ms", "").replace("\r\n", "\n");
    }

    private static void play(Cellar game, Path file) throws IOException {
        // @start region=testers-build
        try (Recorder recorder =
                Recorder.of(game.main).inputs(CLICK).keepLast(3).start(file)) {
            for (int frame = 0; frame < 10_000; frame++) {
                if (frame % 600 == 0) {
                    recorder.checkpoint(game::save);
                }
                postClicks(game.bus, frame);
                game.time.advance(1, game.main);
            }
        }
        // @end
    }

    /** The tester clicks on each rat once, and on one of them twice. */
    private static void postClicks(Bus bus, int frame) {
        if (frame % 100 == 10 || frame == 4215) {
            bus.begin(CLICK).to(frame / 100).post();
        }
    }

    private void investigate(Path file) throws IOException {
        // @start region=investigate
        try (Bus bus = Bus.builder().tracing(10_000).build()) {
            Cellar game = new Cellar(bus);
            game.main.subscribe(HURT, 42, m -> log(bus.why(m)));
            try (Replay replay =
                    Replay.of(game.main).from(Long.MAX_VALUE, game::load).start(file)) {
                while (replay.isPlaying()) {
                    game.time.advance(1, game.main);
                }
            }
        }
        // @end
    }

    private void tryTheFix(Path file) throws IOException {
        try (Bus bus = Bus.create()) {
            Cellar game = new Cellar(bus);
            // @start region=the-fix
            game.main.subscribe(DIED, m -> game.time.cancelTarget(m.target()));

            try (Replay replay = Replay.of(game.main)
                    .from(Long.MAX_VALUE, game::load)
                    .keepPlaying()
                    .start(file)) {
                while (replay.isPlaying()) {
                    game.time.advance(1, game.main);
                }
                log(replay.divergence().orElseThrow().toString());
            }
            // @end
            assertThat(game.health[42]).isZero();
            assertThat(game.time.pending()).isZero();
        }
    }

    @Test
    void chainIsAskedForAndTheTimelineWritten(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("game.json");
        // @start region=why
        try (Bus bus = Bus.builder().tracing(65_536).build()) {
            Inbox main = bus.openInbox("main");
            main.subscribe(BURN, new Fire(bus));
            main.subscribe(HURT, m -> log(bus.why(m)));

            bus.begin(BURN).to(7).post();
            main.drain();
            // @end
            // @start region=timeline
            try (OutputStream out = Files.newOutputStream(file)) {
                Trace.write(out, bus);
            }
            // @end
            // @start region=why
        }
        // @end
        assertThat(withoutTimes(Files.readString(ManualTest.ROOT.resolve("docs/inspection.md"))))
                .contains(withoutTimes(log.get(0).replace(Thread.currentThread().getName() + '"', "main\"")));
        assertThat(file).content().contains("\"drain main\"", "\"posted cellar.hurt\"");
    }

    private void log(String line) {
        log.add(line);
    }
}
