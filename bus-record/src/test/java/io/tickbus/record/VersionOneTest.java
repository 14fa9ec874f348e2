package io.tickbus.record;

import static io.tickbus.record.harness.Topics.CHAT;
import static io.tickbus.record.harness.Topics.count;
import static io.tickbus.record.harness.Topics.key;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.internal.spi.Internals;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Element;
import io.tickbus.record.harness.Topics.Every;
import io.tickbus.record.harness.Topics.Loot;
import io.tickbus.record.harness.Topics.Press;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every release must open these files, which use every kind of entry. Never write them again. */
class VersionOneTest {
    static final Topic<Void> NOISE = Topic.named("noise");

    @TempDir
    Path folder;

    static byte[] bytesOf(String name) throws IOException {
        try (InputStream in = VersionOneTest.class.getResourceAsStream("/version-1/" + name)) {
            return in.readAllBytes();
        }
    }

    /** The game that was recorded, with {@code key} as its input and {@code noise} excluded. */
    static List<String> play(Bus bus, Inbox main, boolean live) {
        List<String> keys = new ArrayList<>();
        if (live) {
            bus.begin(Press.TOPIC).set(Press.CODE, 1).retain().post();
        }
        bus.begin(Every.TOPIC)
                .to(-5)
                .set(Every.INT, -300)
                .set(Every.LONG, 1L << 40)
                .set(Every.FLOAT, 1.5f)
                .set(Every.DOUBLE, -0.25)
                .set(Every.BOOLEAN, true)
                .set(Every.ENUM, Element.FIRE)
                .set(Every.LOOT, new Loot("gold", 3, List.of(Element.AIR)))
                .post();
        bus.post(NOISE);
        main.drain();
        main.drain();
        main.subscribeRetained(Press.TOPIC, key -> keys.add(key.get(Press.CODE) + " from " + key.origin()));
        if (live) {
            Internals.get()
                    .from(bus.begin(Press.TOPIC).set(Press.CODE, 2), "ada")
                    .post();
        }
        main.newScopeFromNow().subscribe(Press.TOPIC, key -> keys.add("new " + key.get(Press.CODE)));
        if (live) {
            key(bus, 3);
        }
        bus.forget(CHAT, 9);
        count(bus, 4);
        main.drain();
        return keys;
    }

    @Test
    void theRecordingPlays() throws IOException {
        Topics.declare();
        try (Recording recording = Recording.open(copyOf("game.tbr"))) {
            recording.seek(0);

            assertThat(recording.isComplete()).isTrue();
            assertThat(recording.notes()).containsEntry("seed", "42");
            assertThat(Films.play(recording))
                    .containsExactly(
                            List.of(
                                    "chat{to=9, value=héllo}",
                                    "key{code=1}",
                                    "every-kind{to=-5, int=-300, long=1099511627776, float=1.5, double=-0.25, "
                                            + "boolean=true, enum=FIRE, loot=Loot[name=gold, count=3, elements=[AIR]]}"),
                            List.of(),
                            List.of("key{code=2}", "key{code=3}", "count{n=4}"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"game.tbr", "inputs-only.tbr"})
    void theRecordingsReplay(String name) throws IOException {
        try (Bus bus = Bus.create()) {
            Inbox main = bus.inbox("main").open();
            try (Replay replay = Replay.start(main, copyOf(name))) {
                assertThat(play(bus, main, false)).containsExactly("1 from null", "2 from ada", "3 from null", "new 3");
                assertThat(replay.divergence()).isEmpty();
                assertThat(replay.isPlaying()).isFalse();
            }
        }
    }

    @Test
    void theSnapshotLoads() throws IOException {
        Topic.declare(Topics.class, Count.class, Every.class);
        try (Bus bus = Bus.create()) {
            Timeline timeline = bus.newTimeline();

            Snapshot.read(new ByteArrayInputStream(bytesOf("game.tbs")), bus, timeline);

            assertThat(SnapshotTest.future(bus, timeline)).isEqualTo("""
                    [chat{to=9, value=héllo}]
                    20 count{to=3, n=1}
                    30 count{to=3, n=1}
                    30 every-kind{int=0, long=0, float=0.0, double=0.0, boolean=false, enum=AIR, \
                    loot=Loot[name=gold, count=3, elements=[]]}
                    40 count{to=3, n=1}
                    """);
        }
    }

    private Path copyOf(String name) throws IOException {
        return Files.write(folder.resolve(name), bytesOf(name));
    }
}
