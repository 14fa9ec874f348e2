package io.tickbus.record;

import static io.tickbus.record.harness.Topics.count;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.ObjectField;
import io.tickbus.Topic;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics.Count;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An object that cannot be stored leaves a gap, wherever a recording would have held it. */
class GapTest {
    private static final Topic<Runnable> TASK = Topic.of("gap.task", Runnable.class);
    private static final Topic<Runnable> CHORE = Topic.of("gap.chore", Runnable.class);
    private static final Topic<Object> ANY = Topic.of("gap.any", Object.class);

    private final List<HandlerException> reports = new CopyOnWriteArrayList<>();
    private Path file;

    interface Wide {
        Topic<Wide> TOPIC = Topic.named("gap.wide");
        ObjectField<Wide, String> A = TOPIC.objectField("a", String.class);
        ObjectField<Wide, String> B = TOPIC.objectField("b", String.class);
        ObjectField<Wide, String> C = TOPIC.objectField("c", String.class);
    }

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("game.tbr");
    }

    @Test
    void eachTopicIsReportedOnceAndTheRecordingGoesOn() throws IOException {
        record(options -> options, GapTest::postTasks);

        assertThat(reports).hasSize(2);
        assertThat(reports.get(0).getCause()).hasMessageContainingAll("\"gap.task\"", "goes on");
        assertThat(reports.get(1).getCause()).hasMessageContaining("\"gap.chore\"");
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.isComplete()).isTrue();
            assertThat(Films.play(recording))
                    .containsExactly(List.of("count{n=0}"), List.of("count{n=1}"), List.of("count{n=2}"));
            assertThat(recording.passedOver()).isEqualTo(6);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplayDeliversTheLiveMessageAndComparesTheOthers(boolean inputsOnly) throws IOException {
        record(options -> inputsOnly ? options.inputsOnly() : options, GapTest::postTasks);
        List<Topic<?>> heard = new ArrayList<>();

        assertThat(replay((bus, main) -> {
                    main.subscribeAll(message -> heard.add(message.topic()));
                    postTasks(bus, main);
                }))
                .isEmpty();
        assertThat(heard).hasSize(9).startsWith(TASK, Count.TOPIC, CHORE);
        assertThat(replay((bus, main) -> {
                    bus.post(TASK, () -> {});
                    count(bus, 77);
                    bus.post(CHORE, () -> {});
                    main.drain();
                }))
                .isPresent();
    }

    @Test
    void aReplayDivergesAtAnInputThatIsAGapAndSaysWhy() throws IOException {
        record(options -> options.inputs(CHORE), GapTest::postTasks);

        Divergence divergence = replay(GapTest::postTasks).orElseThrow();

        assertThat(divergence.toString()).contains("frame 0, at message 2", "could not be stored", "\"gap.chore\"");
    }

    @Test
    void aRetainedInputThatIsAGapMattersOnlyWhereASubscriptionCatchesUpOnIt() throws IOException {
        BiConsumer<Bus, Inbox> game = (bus, main) -> {
            main.drain();
            main.subscribeRetained(TASK, task -> {});
            main.drain();
        };
        try (Bus bus = Bus.builder().onError(reports::add).build()) {
            bus.begin(TASK).value(() -> {}).retain().post();
            Inbox main = bus.openInbox("main");
            try (Recorder recorder = Recorder.of(main).inputs(TASK).start(file)) {
                game.accept(bus, main);
            }
        }

        assertThat(reports).hasSize(1);
        assertThat(replay(game).orElseThrow().toString()).contains("frame 1", "could not be stored");
    }

    @Test
    void aSeekDoesNotGiveTheValueThatAGapReplaced() throws IOException {
        record(options -> options, (bus, main) -> {
            bus.begin(ANY).value("old").retain().post();
            bus.begin(ANY).to(1).value("other").retain().post();
            bus.begin(ANY).value((Runnable) () -> {}).retain().post();
            main.drain();
            main.drain();
        });

        try (Recording recording = Recording.open(file)) {
            recording.seek(1);

            assertThat(Films.play(recording)).containsExactly(List.of("gap.any{to=1, value=other}"));
        }
    }

    @Test
    void objectsThatAreEachWithinTheLimitFitInOneMessage() throws IOException {
        String large = "x".repeat(3 << 20);

        record(options -> options, (bus, main) -> {
            bus.begin(Wide.TOPIC)
                    .set(Wide.A, large)
                    .set(Wide.B, large)
                    .set(Wide.C, large)
                    .post();
            main.drain();
        });

        assertThat(reports).isEmpty();
        assertThat(Films.play(file).get(0)).singleElement().asString().contains("a=xxx", "c=xxx");
        assertThat(Files.size(file)).isGreaterThan(9 << 20);
    }

    /** The new scope makes each message one that the file marks. */
    private static void postTasks(Bus bus, Inbox main) {
        for (int frame = 0; frame < 3; frame++) {
            bus.post(TASK, () -> {});
            count(bus, frame);
            bus.post(CHORE, () -> {});
            main.newScopeFromNow();
            main.drain();
        }
    }

    private void record(UnaryOperator<Recorder.Builder> options, BiConsumer<Bus, Inbox> game) throws IOException {
        try (Bus bus = Bus.builder().onError(reports::add).build()) {
            Inbox main = bus.openInbox("main");
            try (Recorder recorder = options.apply(Recorder.of(main)).start(file)) {
                game.accept(bus, main);
            }
        }
    }

    private Optional<Divergence> replay(BiConsumer<Bus, Inbox> game) throws IOException {
        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main");
            try (Replay replay = Replay.start(main, file)) {
                game.accept(bus, main);
                return replay.divergence();
            }
        }
    }
}
