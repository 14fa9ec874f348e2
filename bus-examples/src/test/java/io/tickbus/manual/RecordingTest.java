package io.tickbus.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.IntField;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.record.Recorder;
import io.tickbus.record.Recording;
import io.tickbus.record.Replay;
import io.tickbus.record.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/recording.md. */
class RecordingTest {
    private static final Topic<String> DEBUG = Topic.of("manual.debug", String.class);

    private final Bus bus = Bus.create();
    private final Inbox main = bus.inbox("main").open();
    private boolean running = true;
    private int presses;
    private int lastPress = 4;

    interface Key {
        Topic<Key> TOPIC = Topic.named("manual.recorded-key");
        IntField<Key> CODE = TOPIC.intField("code");
    }

    @AfterEach
    void close() {
        bus.close();
    }

    private void update() {
        bus.begin(Key.TOPIC).set(Key.CODE, ++presses).post();
        running = presses < lastPress;
    }

    @Test
    void recordReplayAndPlay(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("game.tbr");
        List<Integer> keys = new ArrayList<>();
        main.subscribe(Key.TOPIC, key -> keys.add(key.get(Key.CODE)));

        // @start region=record
        try (Recorder recorder =
                Recorder.of(main).inputs(Key.TOPIC).note("seed", "42").start(file)) {
            while (running) {
                update();
                main.drain();
            }
        }
        // @end
        // @start region=replay
        try (Replay replay = Replay.start(main, file)) {
            for (update(); replay.isPlaying(); update()) {
                main.drain();
            }
            replay.divergence().ifPresent(System.out::println);
        }
        // @end
        assertThat(presses).as("updates, with the one after the last drain").isEqualTo(4 + 5);
        main.drain();
        // @start region=playback
        try (Recording recording = Recording.open(file)) {
            recording.seek((recording.firstFrame() + recording.frames()) / 2);
            while (recording.playFrame(bus)) {
                main.drain();
            }
        }
        // @end

        assertThat(keys).containsExactly(1, 2, 3, 4, 1, 2, 3, 4, 9, 3, 4);
    }

    /** A game whose score is the sum of its keys. */
    private final class World {
        final Timeline timeline = bus.newTimeline();
        int score;

        // @start region=saver
        void save(OutputStream out) throws IOException {
            Snapshot.write(out, bus, timeline);
            new DataOutputStream(out).writeInt(score);
        }

        void load(InputStream in) throws IOException {
            Snapshot.read(in, bus, timeline);
            score = new DataInputStream(in).readInt();
        }
        // @end
    }

    @Test
    void keepTheLastMinutesAndReplayFromACheckpoint(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("game.tbr");
        World world = new World();
        main.subscribe(Key.TOPIC, key -> world.score += key.get(Key.CODE));
        lastPress = 25_000;

        // @start region=black-box
        try (Recorder recorder = Recorder.of(main).inputs(Key.TOPIC).keepLast(5).start(file)) {
            for (long frame = 0, due = 0; running; frame++) {
                try {
                    if (frame >= due && recorder.checkpoint(world::save)) {
                        due = frame + 3600; // a minute
                    }
                } catch (IOException failed) { // such as a full disk
                    due = Long.MAX_VALUE;
                }
                update();
                main.drain();
            }
        }
        // @end
        int recorded = world.score;
        world.score = 0;
        main.subscribe(Key.TOPIC, key -> bus.post(DEBUG, "pressed"));

        // @start region=from
        try (Replay replay = Replay.of(main)
                .from(Long.MAX_VALUE, world::load) // the last checkpoint
                .ignore(DEBUG)
                .keepPlaying()
                .start(file)) {
            for (update(); replay.isPlaying(); update()) {
                main.drain();
            }
            // @end
            assertThat(replay.divergence()).isEmpty();
            // @start region=from
        }
        // @end

        assertThat(world.score).isEqualTo(recorded);
        assertThat(presses).isEqualTo(25_000 + (25_000 - 6 * 3600) + 1);
    }

    @Test
    void saveAndLoad() throws IOException {
        Timeline timeline = bus.newTimeline();
        long burn = bus.begin(Key.TOPIC).postEvery(timeline, 40);
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        // @start region=save
        Snapshot.write(out, bus, timeline);
        // @end
        timeline.advance(15);
        InputStream in = new ByteArrayInputStream(out.toByteArray());
        // @start region=load
        Topic.declare(Key.class); // a file never declares a topic
        LongUnaryOperator newIds = Snapshot.read(in, bus, timeline);
        burn = newIds.applyAsLong(burn);
        // @end

        assertThat(timeline.remaining(burn)).isEqualTo(40);
    }

    @Test
    void loadPostsToPlainSubscribersToo() throws IOException {
        bus.begin(Key.TOPIC).set(Key.CODE, 5).retain().post();
        main.drain();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Snapshot.write(out, bus);
        List<String> heard = new ArrayList<>();
        main.subscribeForgets(Key.TOPIC, key -> heard.add("forgotten"));
        main.subscribe(Key.TOPIC, key -> heard.add("code " + key.get(Key.CODE)));

        Snapshot.read(new ByteArrayInputStream(out.toByteArray()), bus);
        main.drain();

        assertThat(heard).containsExactly("forgotten", "code 5");
    }
}
