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
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/recording.md. */
class RecordingTest {
    private final Bus bus = Bus.create();
    private final Inbox main = bus.inbox("main").open();
    private boolean running = true;
    private int presses;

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
        running = presses < 4;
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
            while (replay.isPlaying()) {
                update();
                main.drain();
            }
            replay.divergence().ifPresent(System.out::println);
        }
        // @end
        // @start region=playback
        try (Recording recording = Recording.open(file)) {
            recording.seek(recording.frames() / 2);
            while (recording.playFrame(bus)) {
                main.drain();
            }
        }
        // @end

        assertThat(keys).containsExactly(1, 2, 3, 4, 1, 2, 3, 4, 3, 4);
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
}
