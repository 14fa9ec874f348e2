package io.tickbus.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.record.harness.Topics.Count;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimerIdTest {
    private static final Topic<Long> ARMED = Topic.of("timer.armed", Long.class);

    @Test
    void aGameThatPostsItsTimersIdsReplaysInTheSameJvm(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("game.tbr");
        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main");
            try (Recorder recorder = Recorder.of(main).start(file)) {
                idsOfAGame(bus).forEach(id -> bus.post(ARMED, id));
                main.drain();
            }
        }

        try (Bus bus = Bus.create()) {
            Inbox main = bus.openInbox("main");
            try (Replay replay = Replay.start(main, file)) {
                idsOfAGame(bus).forEach(id -> bus.post(ARMED, id));
                main.drain();

                assertThat(replay.divergence()).isEmpty();
            }
        }
    }

    /** Recordings of version 1 may hold these, which the releases gave to the first bus of a JVM. */
    @Test
    void everyBusGivesTheIdsThatReleasedRecordingsHold() throws IOException {
        try (Bus bus = Bus.create()) {
            assertThat(idsOfAGame(bus))
                    .containsExactly(2850178704833773569L, 3938850096065544193L, 2177342782476124162L);
        }
    }

    @Test
    void anIdCancelsNothingOnTheBussOtherTimelinesOrAfterALoad() throws IOException {
        try (Bus bus = Bus.create()) {
            Timeline first = bus.newTimeline();
            Timeline second = bus.newTimeline();
            long id = arm(bus, first);
            arm(bus, second);
            reload(bus, first, second);

            assertThat(List.of(first.cancel(id), second.cancel(id))).containsOnly(false);
            assertThat(second.cancel(first.timers().get(0).id())).isFalse();
        }
    }

    private static List<Long> idsOfAGame(Bus bus) throws IOException {
        Timeline first = bus.newTimeline();
        long onFirst = arm(bus, first);
        first.close();
        Timeline second = bus.newTimeline();
        long onSecond = arm(bus, second);
        reload(bus, second);
        return List.of(onFirst, onSecond, arm(bus, second));
    }

    private static long arm(Bus bus, Timeline timeline) {
        return bus.begin(Count.TOPIC).postAfter(timeline, 5);
    }

    private static void reload(Bus bus, Timeline... timelines) throws IOException {
        ByteArrayOutputStream save = new ByteArrayOutputStream();
        Snapshot.write(save, bus, timelines);
        Snapshot.read(new ByteArrayInputStream(save.toByteArray()), bus, timelines);
    }
}
