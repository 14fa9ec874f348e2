package io.tickbus.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sealed family of event classes goes through a recording, a replay and a save. */
class ObjectsInAGameTest {
    private static final String HALF_AN_EMOJI = "gg \ud83d\ude00".substring(0, 4);

    sealed interface Input {}

    record Picked(Set<String> names) implements Input {}

    record Said(String text, Input about) implements Input {}

    enum Quit implements Input {
        NOW {}
    }

    record Heard(List<Input> inputs, List<Integer> counts) {}

    private static final List<Input> INPUTS = List.of(
            new Picked(new LinkedHashSet<>(List.of("z", "a", "m"))), new Said(HALF_AN_EMOJI, Quit.NOW), Quit.NOW);

    private static Inbox openGame(Bus bus, List<String> log, List<Integer> counts) {
        Inbox main = bus.openInbox("main");
        main.on(Input.class, input -> {
            log.add(input.toString());
            bus.post(new Heard(List.of(input), counts));
        });
        return main;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplayGetsItsInputsAsTheyWereAndSeesAListReordered(boolean inputsOnly, @TempDir Path folder)
            throws IOException {
        Path file = folder.resolve("game.tbr");
        List<String> recorded = new ArrayList<>();
        try (Bus bus = Bus.create()) {
            Inbox main = openGame(bus, recorded, List.of(1, 2));
            Recorder.Builder options = Recorder.of(main).inputs(Topic.family(Input.class));
            try (Recorder recorder = (inputsOnly ? options.inputsOnly() : options).start(file)) {
                INPUTS.forEach(bus::post);
                main.drain();
                main.drain();
            }
        }
        List<String> replayed = new ArrayList<>();

        assertThat(diverges(file, replayed, List.of(1, 2))).isFalse();
        assertThat(replayed).hasSize(3).isEqualTo(recorded);
        assertThat(diverges(file, replayed, List.of(2, 1))).isTrue();
    }

    private static boolean diverges(Path file, List<String> log, List<Integer> counts) throws IOException {
        try (Bus bus = Bus.create()) {
            Inbox main = openGame(bus, log, counts);
            try (Replay replay = Replay.start(main, file)) {
                while (replay.isPlaying()) {
                    main.drain();
                }
                return replay.divergence().isPresent();
            }
        }
    }

    @Test
    void aSaveKeepsThem() throws IOException {
        Heard heard = new Heard(INPUTS, List.of());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Bus bus = Bus.create();
                Bus loaded = Bus.create()) {
            bus.begin(heard).retain().post();
            Snapshot.write(out, bus);
            Snapshot.read(new ByteArrayInputStream(out.toByteArray()), loaded);

            assertThat(loaded.retained(Topic.of(Heard.class)).get(0).value()).hasToString(heard.toString());
        }
    }
}
