package io.tickbus.record;

import static io.tickbus.record.harness.Topics.CHAT;
import static io.tickbus.record.harness.Topics.key;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Element;
import io.tickbus.record.harness.Topics.Every;
import io.tickbus.record.harness.Topics.Loot;
import io.tickbus.record.internal.file.InCheckpoint;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every release must open these files, which use every kind of block and entry. Never write them again. */
class VersionTwoTest {
    private static final Topic<Runnable> TASK = Topic.of("version-2.task", Runnable.class);
    private static final Loot GOLD = new Loot("gold", 3, List.of(Element.AIR));

    static final Topic<Pack> PACK = Topic.of("version-2.pack", Pack.class);
    static final Codecs CODECS = Codecs.builder()
            .as(Thread.class, String.class, owner -> "the player", name -> Thread.currentThread())
            .build();

    private final Bus bus = Bus.create();
    private final Inbox main = bus.openInbox("main");

    @TempDir
    Path folder;

    sealed interface Gear {}

    record Wand(int charges) implements Gear {}

    /** What version 1 could not hold. */
    record Pack(Gear gear, Thread owner, Set<String> tags, Map<Wand, Integer> prices, String label) {
        static Pack sample() {
            Set<String> tags = new LinkedHashSet<>(List.of("z", "a"));
            return new Pack(new Wand(3), Thread.currentThread(), tags, Map.of(new Wand(1), 5), "gg \ud83d");
        }
    }

    @AfterEach
    void close() {
        bus.close();
    }

    static byte[] bytesOf(String name) throws IOException {
        try (InputStream in = VersionTwoTest.class.getResourceAsStream("/version-2/" + name)) {
            return in.readAllBytes();
        }
    }

    /**
     * What followed the game of the version 1 files, from a checkpoint at frame 3 on. Its snapshot has a timer, and
     * "héllo" for target 1; "queued" for target 2 was waiting. The recorder was closed while key 6 was being handled.
     */
    static List<String> playOn(Bus bus, Inbox main, Timeline timeline, boolean live) {
        List<String> heard = new ArrayList<>();
        main.subscribeAll(message ->
                heard.add(message.is(TASK) || message.is(PACK) ? message.topic().name() : message.toString()));
        bus.post(TASK, () -> {});
        bus.post(PACK, Pack.sample());
        bus.begin(Every.TOPIC)
                .set(Every.LONG, bus.begin(Count.TOPIC).postAfter(timeline, 99))
                .set(Every.LOOT, GOLD)
                .post();
        timeline.advance(5, main);
        key(bus, live ? 6 : -1);
        main.drain();
        return heard;
    }

    @ParameterizedTest
    @ValueSource(strings = {"game.tbr", "inputs-only.tbr"})
    void theRecordingsReplayFromTheirStart(String name) throws IOException {
        try (Replay replay = Replay.start(main, copyOf(name))) {
            assertThat(VersionOneTest.play(bus, main, false))
                    .containsExactly("1 from null", "2 from ada", "3 from null", "new 3");
            assertThat(replay.divergence()).isEmpty();
            assertThat(replay.frame()).isEqualTo(3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"game.tbr", "inputs-only.tbr", "trimmed.tbr"})
    void theRecordingsReplayFromTheirCheckpoint(String name) throws IOException {
        Topics.declare();
        Timeline timeline = bus.newTimeline();
        try (Replay replay = Replay.of(main)
                .codecs(CODECS)
                .from(3, in -> Snapshot.read(in, bus, timeline))
                .start(copyOf(name))) {
            assertThat(bus.retained(CHAT)).hasToString("[chat{to=1, value=héllo}, chat{to=2, value=queued}]");

            assertThat(playOn(bus, main, timeline, false))
                    .hasSize(6)
                    .startsWith("chat{to=2, value=queued}", "version-2.task", "version-2.pack")
                    .endsWith("count{to=3, n=1}", "key{code=6}");
            assertThat(replay.divergence()).isEmpty();
            assertThat(replay.isPlaying()).isFalse();
        }
    }

    @Test
    void theTrimmedRecordingPlays() throws IOException {
        Topics.declare();
        try (Recording recording = Recording.open(copyOf("trimmed.tbr"), CODECS)) {
            recording.seek(3);

            assertThat(recording.isComplete()).isTrue();
            assertThat(recording.notes()).containsEntry("seed", "42").containsEntry("half", "\ud83d");
            assertThat(recording.checkpoints())
                    .containsExactly(recording.firstFrame())
                    .containsExactly(3L);
            List<List<String>> frames = Films.play(recording);
            assertThat(frames.get(0).remove(3)).startsWith("version-2.pack{value=Pack[gear=Wand[charges=3], owner=");
            assertThat(frames)
                    .containsExactly(
                            List.of(
                                    "chat{to=1, value=héllo}",
                                    "key{code=1}",
                                    "chat{to=2, value=queued}",
                                    "every-kind{int=0, long=2850178704846356482, float=0.0, double=0.0, boolean=false, "
                                            + "enum=null, loot=" + GOLD + "}",
                                    "count{to=3, n=1}"),
                            List.of("key{code=6}"));
            assertThat(recording.passedOver()).isOne();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"game.tbs", "of-checkpoint.tbs"})
    void theSnapshotsLoad(String name) throws IOException {
        Topics.declare();
        Timeline timeline = bus.newTimeline();

        Snapshot.read(new ByteArrayInputStream(bytesOf(name)), CODECS, bus, timeline);

        assertThat(bus.retained(CHAT).get(0)).hasToString("chat{to=1, value=héllo}");
        assertThat(timeline.now()).isEqualTo(15);
        assertThat(timeline.timers()).hasToString("[count{to=3, n=1} in 5, then every 10]");
    }

    @Test
    void theSnapshotWithQueuedValuesTellsWhatTheyChanged() throws IOException {
        Topics.declare();
        InputStream saved = new ByteArrayInputStream(bytesOf("with-queued.tbs"));

        InCheckpoint loaded = InCheckpoint.run(main, () -> Snapshot.read(saved, bus));

        assertThat(bus.retained(CHAT)).extracting(chat -> chat.value()).containsExactly("old", "old", "old");
        assertThat(loaded.latest()).hasToString("[chat{to=2, value=old}, chat{to=1, value=new}]");
    }

    @Test
    void theSavedGameGivesItsObjectBackAsItWas() throws IOException {
        Snapshot.read(new ByteArrayInputStream(bytesOf("game.tbs")), CODECS, bus, bus.newTimeline());

        Pack pack = bus.retained(PACK).get(0).value();
        assertThat(pack).isEqualTo(Pack.sample());
        assertThat(pack.tags()).containsExactly("z", "a");
    }

    @Test
    void theExampleOfTheFormatsPageIsAFrame() throws IOException {
        Topic<Object> hit = Topic.named("hit");
        hit.intField("hp");
        byte[] run = HexFormat.of().parseHex("020000" + "0e10" + "0009036869740102687000" + "110a05" + "0503" + "04");

        Path file = Files.write(
                folder.resolve("example"),
                Bytes.recordingOfVersion2().block(new Bytes().raw(run)).toArray());

        assertThat(Films.play(file)).containsExactly(List.of("hit{to=5, hp=-3}"));
    }

    private Path copyOf(String name) throws IOException {
        return Files.write(folder.resolve(name), bytesOf(name));
    }
}
