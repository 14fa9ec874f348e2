package io.tickbus.record;

import static io.tickbus.record.harness.Topics.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics.Press;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each reader resolves a stand-in when its documentation says, and to the very object that the game has then. */
class StandInTest {
    private static final Topic<Monster> SEEN = Topic.of("stand-in.seen", Monster.class);

    private final Map<Integer, Monster> world = new HashMap<>();
    private final Codecs codecs = Codecs.builder()
            .as(Monster.class, Integer.class, monster -> monster.id, world::get)
            .build();
    private final Bus bus = Bus.create();
    private final Inbox main = bus.openInbox("main");
    private final List<Monster> seen = new ArrayList<>();
    private Path file;

    static final class Monster {
        final int id;
        final Runnable brain = () -> {};

        Monster(int id) {
            this.id = id;
        }
    }

    @BeforeEach
    void listen(@TempDir Path folder) {
        file = folder.resolve("game.tbr");
        main.subscribe(Press.TOPIC, spawn -> world.computeIfAbsent(spawn.get(Press.CODE), Monster::new));
        main.subscribe(SEEN, message -> seen.add(message.value()));
    }

    @AfterEach
    void close() {
        bus.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplayResolvesItAfterTheMessageBeforeHasMadeTheEntity(boolean fromCheckpoint) throws IOException {
        try (Bus first = Bus.create()) {
            Inbox inbox = first.openInbox("main");
            Recorder.Builder options = Recorder.of(inbox).codecs(codecs);
            try (Recorder recorder = (fromCheckpoint ? options : options.inputs(Press.TOPIC, SEEN)).start(file)) {
                key(first, 7);
                first.post(SEEN, new Monster(7));
                assertThat(recorder.checkpoint(out -> {})).isTrue();
                inbox.drain();
            }
        }
        Replay.Builder options = Replay.of(main).codecs(codecs);

        try (Replay replay = (fromCheckpoint ? options.from(0, in -> {}) : options).start(file)) {
            main.drain();

            assertThat(replay.divergence()).isEmpty();
        }
        assertThat(seen).singleElement().isSameAs(world.get(7));
    }

    private void recordQueuedValueOfANewEntity(Topic<?>... inputs) throws IOException {
        try (Bus first = Bus.create()) {
            Inbox inbox = first.openInbox("main");
            try (Recorder recorder =
                    Recorder.of(inbox).codecs(codecs).inputs(inputs).start(file)) {
                key(first, 7);
                first.begin(SEEN).value(new Monster(7)).retain().post();
                assertThat(recorder.checkpoint(out -> Snapshot.write(out, codecs, first)))
                        .isTrue();
                inbox.drain();
            }
        }
    }

    private Replay startFromCheckpoint() throws IOException {
        return Replay.of(main)
                .codecs(codecs)
                .from(0, in -> Snapshot.read(in, codecs, bus))
                .start(file);
    }

    @Test
    void aRetainedInputThatIsQueuedAtACheckpointIsResolvedInItsTurn() throws IOException {
        recordQueuedValueOfANewEntity(Press.TOPIC, SEEN);

        try (Replay replay = startFromCheckpoint()) {
            main.drain();

            assertThat(replay.divergence()).isEmpty();
        }
        assertThat(seen).singleElement().isSameAs(world.get(7));
    }

    @Test
    void anyOtherRetainedValueThatIsQueuedThereNeedsItsEntityFromTheLoader() throws IOException {
        recordQueuedValueOfANewEntity(Press.TOPIC);

        assertThatThrownBy(this::startFromCheckpoint).hasMessageContainingAll("queued", "loader", "earlier checkpoint");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aComparedMessageGoesByItsStandIn(boolean inputsOnly) throws IOException {
        Films.record(
                file,
                options -> inputsOnly ? options.codecs(codecs).inputsOnly() : options.codecs(codecs),
                2,
                (game, frame) -> game.post(SEEN, new Monster(7)));

        try (Replay replay = Replay.of(main).codecs(codecs).start(file)) {
            for (int id = 7; replay.isPlaying(); id++) {
                bus.post(SEEN, new Monster(id));
                main.drain();
            }

            assertThat(replay.divergence().orElseThrow().frame()).isOne();
        }
    }

    @Test
    void anInputWhoseEntityIsGoneIsADivergenceThatKeepPlayingPassesOver() throws IOException {
        Films.record(file, options -> options.codecs(codecs).inputs(Press.TOPIC, SEEN), 2, (game, frame) -> {
            game.post(SEEN, new Monster(7));
            key(game, 7);
        });

        try (Replay replay = Replay.of(main).codecs(codecs).keepPlaying().start(file)) {
            while (replay.isPlaying()) {
                main.drain();
            }

            assertThat(replay.divergence().orElseThrow().toString()).contains("frame 0", "\"stand-in.seen\"");
        }
        assertThat(seen).singleElement().isSameAs(world.get(7));
    }

    @Test
    void playFrameResolvesItDuringTheCallAndCanBeCalledAgainOnceTheEntityExists() throws IOException {
        Films.record(file, options -> options.codecs(codecs), 1, (game, frame) -> game.post(SEEN, new Monster(7)));

        try (Recording recording = Recording.open(file, codecs)) {
            assertThatThrownBy(() -> recording.playFrame(bus)).isInstanceOf(IOException.class);
            world.put(7, new Monster(7));
            assertThat(recording.playFrame(bus)).isTrue();
        }
        Monster then = world.remove(7);
        main.drain();

        assertThat(seen).singleElement().isSameAs(then);
    }

    @Test
    void aSnapshotResolvesItDuringTheCall() throws IOException {
        Timeline timeline = bus.newTimeline();
        bus.begin(SEEN).value(new Monster(7)).retain().post();
        bus.begin(SEEN).value(new Monster(7)).postAfter(timeline, 1);
        ByteArrayOutputStream save = new ByteArrayOutputStream();
        Snapshot.write(save, codecs, bus, timeline);
        main.drain();
        seen.clear();
        world.put(7, new Monster(7));

        Snapshot.read(new ByteArrayInputStream(save.toByteArray()), codecs, bus, timeline);
        Monster then = world.remove(7);
        timeline.advance(1, main);

        assertThat(seen).containsExactly(then, then);
    }
}
