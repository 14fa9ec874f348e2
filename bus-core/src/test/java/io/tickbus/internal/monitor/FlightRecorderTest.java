package io.tickbus.internal.monitor;

import static io.tickbus.harness.Refusals.assertOneBoundedLine;
import static io.tickbus.harness.Waits.spend;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.tickbus.Inbox;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Pong;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.SettingDescriptor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecorderTest extends BusFixture {
    @TempDir
    Path folder;

    @Test
    void recordingShowsGrowthAFullBusAHandlerErrorAndASlowDrain() throws IOException {
        use(builder().capacity(2).maxCapacity(8));
        Inbox inbox = bus.openInbox("laggard");
        inbox.subscribe(Pong.TOPIC, throwing(new IOException("no\ndisk")));
        inbox.subscribe(Pong.TOPIC, m -> spend(Duration.ofMillis(10)));
        Path file = folder.resolve("game.jfr");
        int taken;

        try (Recording recording = new Recording()) {
            recording.start();
            bus.post(Pong.TOPIC);
            pingUntilFull();
            taken = inbox.drain();
            recording.enable("io.tickbus.SlowDrain").withThreshold(Duration.ofHours(1));
            ping(0);
            inbox.drain();
            recording.stop();
            recording.dump(file);
        }

        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        assertThat(named("Growth", events))
                .extracting(event -> event.getInt("ringSize"))
                .containsExactlyInAnyOrder(4, 8);
        assertThat(named("BusFull", events))
                .singleElement()
                .satisfies(event -> assertThat(event.getString("explanation")).contains("laggard"));
        assertThat(named("HandlerError", events)).singleElement().satisfies(event -> {
            assertThat(event.getString("inbox")).isEqualTo("laggard");
            assertThat(event.getString("topic")).contains("fixture.pong");
            assertThat(event.getString("error")).contains("IOException", "disk");
            assertOneBoundedLine(event.getString("error"));
        });
        assertThat(named("SlowDrain", events)).singleElement().satisfies(event -> {
            assertThat(event.getString("inbox")).isEqualTo("laggard");
            assertThat(event.getInt("taken")).isEqualTo(taken);
            assertThat(event.getDuration()).isPositive();
        });
        assertThat(FlightRecorder.getFlightRecorder().getEventTypes())
                .filteredOn(type -> type.getName().equals("io.tickbus.SlowDrain"))
                .flatExtracting(EventType::getSettingDescriptors)
                .extracting(SettingDescriptor::getName, SettingDescriptor::getDefaultValue)
                .contains(tuple("threshold", "4 ms"));
        assertThat(takeFailures()).hasSize(1);
    }

    /** Leaves out other threads' events, since a recording covers the whole JVM. */
    private static List<RecordedEvent> named(String name, List<RecordedEvent> events) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals("io.tickbus." + name))
                .filter(event -> event.getThread()
                        .getJavaName()
                        .equals(Thread.currentThread().getName()))
                .toList();
    }
}
