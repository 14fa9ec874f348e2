package io.tickbus.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.aeron.Bridge;
import io.tickbus.record.Recorder;
import io.tickbus.record.Replay;
import io.tickbus.record.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Event classes in recordings and saves, and over a bridge. */
@Timeout(120)
class TravellingEventsTest {
    sealed interface Input {}

    record Moved(int x, List<String> path) implements Input {}

    record Jumped() implements Input {}

    enum Stance implements Input {
        LOW {
            @Override
            public String toString() {
                return "crouching";
            }
        },
        HIGH
    }

    record Echo(Input of) {}

    private static final List<Input> INPUTS = List.of(new Moved(3, List.of("gate")), Stance.LOW, new Jumped());

    @Test
    void replayFeedsAFamilyOfInputsAndChecksTheEventsThatFollow(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("events.tickbus");
        List<Object> played = new ArrayList<>();
        List<Object> replayed = new ArrayList<>();
        try (Bus bus = Bus.create()) {
            Inbox main = game(bus, played);
            try (Recorder recorder =
                    Recorder.of(main).inputs(Topic.family(Input.class)).start(file)) {
                INPUTS.forEach(bus::post);
                main.drain();
            }
        }

        try (Bus bus = Bus.create()) {
            Inbox main = game(bus, replayed);
            try (Replay replay = Replay.start(main, file)) {
                while (replay.isPlaying()) {
                    main.drain();
                }
                assertThat(replay.divergence()).isEmpty();
            }
        }

        assertThat(replayed)
                .isEqualTo(played)
                .isEqualTo(INPUTS.stream().map(Echo::new).toList());
    }

    private static Inbox game(Bus bus, List<Object> echoes) {
        Inbox main = bus.openInbox("main");
        main.on(Input.class, input -> bus.post(new Echo(input)));
        main.on(Echo.class, echoes::add);
        return main;
    }

    @Test
    void saveHoldsRetainedEventsAndTimers() throws IOException {
        ByteArrayOutputStream save = new ByteArrayOutputStream();
        try (Bus bus = Bus.create()) {
            Timeline time = bus.newTimeline();
            bus.begin(Stance.LOW).to(7).retain().post();
            bus.begin(INPUTS.get(0)).to(7).postAfter(time, 5);
            Snapshot.write(save, bus, time);
        }

        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main");
            List<Input> heard = new ArrayList<>();
            main.on(Input.class, 7, heard::add);
            Timeline time = bus.newTimeline();
            Snapshot.read(new ByteArrayInputStream(save.toByteArray()), bus, time);
            time.advance(5, main);

            assertThat(heard).containsExactly(Stance.LOW, INPUTS.get(0));
        }
    }

    @Test
    void familyAndItsForgetsCrossABridge() throws InterruptedException {
        String address = "ipc:events-" + UUID.randomUUID();
        BlockingQueue<Object> heard = new LinkedBlockingQueue<>();
        Topic<?>[] family = Topic.family(Input.class);
        try (Bus world = Bus.create();
                Bus view = Bus.create();
                Bridge server = Bridge.of(world, "server").send(family).listen(address);
                Bridge client = Bridge.of(view, "ada").receive(family).connect(address)) {
            var screen = view.startWorker("screen");
            screen.on(Input.class, heard::add);
            screen.subscribeForgets(Topic.of(Jumped.class), m -> heard.add(m.hasTarget() ? m.target() : "all"));
            assertThat(server.awaitPeers(1, 60, SECONDS) && client.awaitPeers(1, 60, SECONDS))
                    .isTrue();

            INPUTS.forEach(input -> world.begin(input).to(7).retain().post());
            world.forget(Topic.of(Jumped.class), 7);

            for (Input input : INPUTS) {
                assertThat(heard.take()).isEqualTo(input);
            }
            assertThat(heard.take()).isEqualTo(7L);
        }
    }

    /** One build of a game, which saves an event and serves it. */
    public static final class Before implements Callable<byte[]>, AutoCloseable {
        record Died(String name) {}

        private final Bus bus = Bus.create();
        private final Bridge bridge;

        public Before(String address) {
            bridge = Bridge.of(bus, "server")
                    .send(Topic.bind("unit.gone", Died.class))
                    .listen(address);
            bus.begin(new Died("orc")).retain().post();
        }

        @Override
        public byte[] call() throws IOException {
            ByteArrayOutputStream save = new ByteArrayOutputStream();
            Snapshot.write(save, bus);
            return save.toByteArray();
        }

        @Override
        public void close() {
            bridge.close();
            bus.close();
        }
    }

    /** The same event in a later build. */
    record Perished(String name) {}

    @Test
    void boundNameOutlastsTheRenamingOfAClassInSavesAndOnTheWire() throws Exception {
        String address = "ipc:renamed-" + UUID.randomUUID();
        Topic<Perished> topic = Topic.bind("unit.gone", Perished.class);
        BlockingQueue<Perished> heard = new LinkedBlockingQueue<>();
        try (URLClassLoader otherBuild = new URLClassLoader(classPath(), ClassLoader.getPlatformClassLoader());
                AutoCloseable before = (AutoCloseable) otherBuild
                        .loadClass(Before.class.getName())
                        .getConstructor(String.class)
                        .newInstance(address);
                Bus bus = Bus.create()) {
            bus.startWorker("screen").on(Perished.class, heard::add);
            byte[] save = (byte[]) ((Callable<?>) before).call();
            assertThat(new String(save, ISO_8859_1)).doesNotContain("Died");

            Snapshot.read(new ByteArrayInputStream(save), bus);
            assertThat(heard.take()).isEqualTo(new Perished("orc"));

            try (Bridge client = Bridge.of(bus, "ada").receive(topic).connect(address)) {
                assertThat(client.awaitPeers(1, 30, SECONDS)).isTrue();
                assertThat(heard.take()).isEqualTo(new Perished("orc"));
            }
        }
    }

    private static URL[] classPath() throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : Launched.CLASS_PATH.split(File.pathSeparator, -1)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        return urls.toArray(URL[]::new);
    }
}
