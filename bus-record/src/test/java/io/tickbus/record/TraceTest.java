package io.tickbus.record;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Timeout(60)
class TraceTest {
    private static final Topic<Void> KEY = Topic.named("trace.key");
    private static final Topic<Void> SHOT = Topic.named("trace.shot");

    private final Bus bus = Bus.builder().tracing(64).build();
    private final Inbox main = bus.openInbox("main");

    private record Event(JsonNode json) {
        String text(String key) {
            return json.path(key).asString();
        }

        JsonNode argument(String key) {
            return json.path("args").path(key);
        }

        long start() {
            return Math.round(1000 * json.path("ts").asDouble());
        }

        long end() {
            return start() + Math.round(1000 * json.path("dur").asDouble(0));
        }

        boolean holds(Event other) {
            return text("tid").equals(other.text("tid")) && start() <= other.start() && other.end() <= end();
        }
    }

    @AfterEach
    void close() {
        bus.close();
    }

    private List<Event> trace() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Trace.write(out, bus);
        return new JsonMapper()
                .readTree(out.toByteArray())
                .get("traceEvents")
                .valueStream()
                .map(Event::new)
                .toList();
    }

    private static List<Event> find(List<Event> trace, String phase, String name) {
        return trace.stream()
                .filter(event ->
                        event.text("ph").equals(phase) && event.text("name").equals(name))
                .toList();
    }

    @Test
    void drainsHoldTheirMessagesAndArrowsJoinEachPostToItsHandlings() throws Exception {
        main.subscribe(KEY, m -> bus.begin(SHOT).to(Long.MAX_VALUE).post());
        bus.startWorker("audio").subscribe(SHOT, m -> {});
        bus.post(KEY);
        assertThat(bus.settle(30, SECONDS, main)).isTrue();
        bus.close();
        List<Event> trace = trace();

        assertThat(find(trace, "M", "thread_name"))
                .extracting(event -> event.argument("name").asString())
                .containsExactlyInAnyOrder(Thread.currentThread().getName(), "tickbus-audio");
        Event post = find(trace, "X", "posted trace.shot").get(0);
        assertThat(post.argument("target").asString()).isEqualTo("9223372036854775807");
        assertThat(find(trace, "X", "trace.key")).anyMatch(key -> key.holds(post));
        assertThat(find(trace, "s", "trace.shot")).hasSize(2).allMatch(post::holds);
        assertThat(find(trace, "s", "trace.shot"))
                .extracting(event -> event.text("id"))
                .doesNotHaveDuplicates()
                .isEqualTo(find(trace, "f", "trace.shot").stream()
                        .map(end -> end.text("id"))
                        .toList());
        assertThat(find(trace, "X", "trace.shot")).hasSize(2).allSatisfy(shot -> {
            assertThat(shot.start()).isGreaterThan(post.start());
            assertThat(find(trace, "X", "drain " + shot.argument("inbox").asString()))
                    .anyMatch(drain -> drain.holds(shot));
            assertThat(find(trace, "f", "trace.shot")).anyMatch(shot::holds);
        });
    }

    @Test
    void backlogIsCountedAtBothEndsOfADrainAndEmptyDrainsAreLeftOut() throws IOException {
        for (int i = 0; i < 5; i++) {
            bus.post(KEY);
        }
        main.drain(2);
        main.drain();
        main.drain();

        assertThat(find(trace(), "C", "main"))
                .extracting(event -> event.argument("backlog").asInt())
                .containsExactly(5, 3, 3, 0);
    }

    @Test
    void onlyTheLastMessagesAreWrittenAndDenseOnesDoNotOverlap() throws IOException {
        for (int i = 0; i < 5_000; i++) {
            bus.begin(KEY).to(i).post();
        }
        main.drain();

        List<Event> keys = find(trace(), "X", "trace.key");
        assertThat(keys).hasSize(64);
        assertThat(keys.get(0).argument("target").asString()).isEqualTo("4936");
        for (int i = 1; i < keys.size(); i++) {
            assertThat(keys.get(i).start()).isGreaterThan(keys.get(i - 1).end());
        }
    }

    @Test
    void traceThatAHandlerWritesHasItsOwnMessageAndDrain() throws IOException {
        List<Event> trace = new ArrayList<>();
        main.subscribe(KEY, m -> {
            LockSupport.parkNanos(1_000_000);
            trace.addAll(trace());
        });
        bus.post(KEY);
        main.drain();

        assertThat(find(trace, "X", "trace.key"))
                .singleElement()
                .matches(find(trace, "X", "drain main").get(0)::holds);
    }

    @Test
    void namesStayText() throws Exception {
        String name = "\"}],\\ <b>\u00e9";
        Inbox inbox = bus.openInbox(name);
        Thread thread = new Thread(
                () -> {
                    bus.post(Topic.named("trace." + name));
                    inbox.drain();
                },
                name + "\n\ud83d");
        thread.start();
        thread.join();
        List<Event> trace = trace();

        assertThat(find(trace, "X", "drain " + name)).hasSize(1);
        assertThat(find(trace, "X", "trace." + name)).hasSize(1);
        assertThat(find(trace, "M", "thread_name").get(0).argument("name").asString())
                .isEqualTo(name + "\\n\\ud83d");
    }

    @Test
    void replayOfAGameThatDidNotTraceIsTraced(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("game.tickbus");
        try (Bus testers = Bus.create()) {
            Inbox inbox = testers.openInbox("main");
            inbox.subscribe(KEY, m -> testers.post(SHOT));
            Recorder recorder = Recorder.of(inbox).inputs(KEY).start(file);
            testers.post(KEY);
            inbox.drain();
            recorder.close();
        }
        List<String> chain = new ArrayList<>();
        main.subscribe(KEY, m -> bus.post(SHOT));
        main.subscribe(SHOT, m -> chain.addAll(bus.why(m).lines().toList()));
        try (Replay replay = Replay.start(main, file)) {
            main.drain();
            assertThat(replay.divergence()).isEmpty();
        }

        assertThat(chain).hasSize(3).endsWith("cut off: that came from the recording, which holds no causes");
        assertThat(chain.get(1)).startsWith("from \"trace.key\", replayed at ");
        List<Event> trace = trace();
        assertThat(find(trace, "X", "replayed trace.key")).hasSize(1);
        assertThat(find(trace, "X", "trace.key")
                        .get(0)
                        .holds(find(trace, "X", "posted trace.shot").get(0)))
                .isTrue();
    }

    @Test
    void loadedTimerSaysThatItsCausesAreGone() throws IOException {
        Timeline time = bus.newTimeline();
        List<String> chain = new ArrayList<>();
        main.subscribe(KEY, m -> bus.begin(SHOT).postAfter(time, 1));
        main.subscribe(SHOT, m -> chain.addAll(bus.why(m).lines().toList()));
        bus.post(KEY);
        main.drain();
        ByteArrayOutputStream save = new ByteArrayOutputStream();
        Snapshot.write(save, bus, time);
        Snapshot.read(new ByteArrayInputStream(save.toByteArray()), bus, time);
        time.advance(1, main);

        assertThat(chain).hasSize(2).last().asString().startsWith("cut off: that timer came from a save");
    }

    @Test
    void streamsFailureComesThroughAndTheStreamStaysOpen() throws IOException {
        IOException full = new IOException("full");
        List<String> calls = new ArrayList<>();
        class Disk extends OutputStream {
            boolean isFull;

            @Override
            public void write(int b) throws IOException {
                if (isFull) {
                    throw full;
                }
            }

            @Override
            public void close() {
                calls.add("close");
            }
        }
        Disk disk = new Disk();
        Trace.write(disk, bus);
        disk.isFull = true;

        assertThatIOException().isThrownBy(() -> Trace.write(disk, bus)).isSameAs(full);
        assertThat(calls).isEmpty();
    }

    @Test
    void busThatDoesNotTraceIsRefused() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Bus plain = Bus.create()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> Trace.write(out, plain))
                    .withMessageContaining("tracing(");
        }
        assertThat(out.size()).isZero();
    }
}
