package io.tickbus.record;

import static io.tickbus.record.harness.Topics.CHAT;
import static io.tickbus.record.harness.Topics.count;
import static io.tickbus.record.harness.Topics.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Press;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A recording of keys, each of which the game answers with a count, is replayed by a game that has changed since. */
class ChangedGameTest {
    private final Bus bus = Bus.create();
    private final Inbox main = bus.openInbox("main");
    private final List<String> heard = new ArrayList<>();
    private Path file;

    @BeforeEach
    void listen(@TempDir Path folder) {
        file = folder.resolve("game.tbr");
        main.subscribeAll(message -> heard.add(message.toString()));
    }

    @AfterEach
    void close() {
        bus.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anIgnoredTopicIsDeliveredAndNotCompared(boolean inputsOnly) throws IOException {
        record(inputsOnly);

        Optional<Divergence> divergence = replay(Replay.of(main).ignore(CHAT), code -> {
            bus.post(CHAT, "before");
            count(bus, code);
            bus.post(CHAT, "after");
        });

        assertThat(divergence).isEmpty();
        assertThat(heard)
                .hasSize(15)
                .startsWith("key{code=0}", "chat{value=before}", "count{n=0}", "chat{value=after}", "frame");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAddedRetainedSubscriptionLeavesTheRecordedValuesToTheirOwn(boolean hasValue) throws IOException {
        try (Bus first = Bus.create()) {
            Inbox inbox = first.openInbox("main");
            first.begin(Press.TOPIC).set(Press.CODE, 7).retain().post();
            inbox.drain();
            try (Recorder recorder = Recorder.of(inbox).inputs(Press.TOPIC).start(file)) {
                inbox.subscribeRetained(Press.TOPIC, key -> {});
                inbox.drain();
            }
        }
        if (hasValue) {
            bus.begin(CHAT).value("debug").retain().post();
            main.drain();
        }
        List<String> caughtUp = new ArrayList<>();

        try (Replay replay = Replay.of(main).ignore(CHAT).start(file)) {
            main.subscribeRetained(CHAT, chat -> caughtUp.add("added: " + chat));
            main.subscribeRetained(Press.TOPIC, key -> caughtUp.add("own: " + key));
            main.drain();

            assertThat(replay.divergence()).isEmpty();
        }
        assertThat(caughtUp)
                .isEqualTo(
                        List.of("added: chat{value=debug}", "own: key{code=7}").subList(hasValue ? 0 : 1, 2));
    }

    @Test
    void whatTheFileHasOfAnIgnoredTopicIsPassedOver() throws IOException {
        record(false);

        assertThat(replay(Replay.of(main).ignore(Count.TOPIC), code -> {})).isEmpty();
        assertThat(heard).containsExactly("key{code=0}", "frame", "key{code=1}", "frame", "key{code=2}", "frame");
    }

    @Test
    void anIgnoredInputIsTheLiveOne() throws IOException {
        record(false);

        assertThat(replay(Replay.of(main).ignore(Press.TOPIC, Count.TOPIC), code -> {}))
                .isEmpty();
        assertThat(heard).containsOnly("key{code=99}", "frame").hasSize(6);
    }

    @Test
    void ignoringATopicThatIsInTheChecksumsSaysThatItCannotBeDone() throws IOException {
        record(true);

        assertThat(replay(Replay.of(main).ignore(Count.TOPIC), code -> count(bus, code))
                        .orElseThrow()
                        .toString())
                .contains("cannot be ignored");
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "false, 1", "false, 3", "true, 1", "true, 3"})
    void withKeepPlayingTheInputsComeInTheirFramesWhateverTheGameAnswers(boolean inputsOnly, int answers)
            throws IOException {
        record(inputsOnly);
        List<String> expected = new ArrayList<>(List.of("key{code=0}", "count{n=0}", "frame"));
        for (int code = 1; code < 3; code++) {
            expected.add("key{code=" + code + "}");
            expected.addAll(Collections.nCopies(answers, "count{n=" + (answers == 1 ? -code : code) + "}"));
            expected.add("frame");
        }

        Optional<Divergence> divergence = replay(Replay.of(main).keepPlaying(), code -> {
            for (int left = code == 0 ? 1 : answers; left > 0; left--) {
                count(bus, answers == 1 ? -code : code);
            }
        });

        assertThat(divergence.orElseThrow().frame()).isOne();
        assertThat(heard).isEqualTo(expected);
    }

    @Test
    void theInputsOfAnAdvanceComeAlthoughItsTimersNoLongerFire() throws IOException {
        try (Bus first = Bus.create()) {
            Inbox inbox = first.openInbox("main");
            Timeline timeline = first.newTimeline();
            first.begin(Count.TOPIC).postEvery(timeline, 1);
            inbox.subscribe(Count.TOPIC, count -> key(first, (int) timeline.now()));
            try (Recorder recorder = Recorder.of(inbox).inputs(Press.TOPIC).start(file)) {
                timeline.advance(2, inbox);
                timeline.advance(1, inbox);
            }
        }
        Timeline timeline = bus.newTimeline();

        try (Replay replay = Replay.of(main).keepPlaying().start(file)) {
            for (; replay.isPlaying(); heard.add("frame")) {
                timeline.advance(1, main);
            }
        }

        assertThat(heard).containsExactly("key{code=1}", "key{code=2}", "frame", "key{code=3}", "frame");
    }

    @Test
    void theInputsBehindAHandlerThatNowThrowsComeInTheNextDrain() throws IOException {
        Films.record(file, options -> options.inputs(Press.TOPIC), 1, (game, frame) -> {
            key(game, 1);
            key(game, 2);
        });
        main.subscribe(Press.TOPIC, key -> assertThat(key.get(Press.CODE)).isEven());

        try (Replay replay = Replay.of(main).keepPlaying().start(file)) {
            assertThatThrownBy(main::drain).isNotNull();
            assertThat(main.drain()).isOne();

            assertThat(replay.isPlaying()).isFalse();
            assertThat(replay.divergence()).isPresent();
        }
        assertThat(heard).containsExactly("key{code=1}", "key{code=2}");
    }

    @Test
    void aWholeGameWithWorkersTimersAndPausesGetsEveryInputInItsFrame() throws Exception {
        List<String> recorded = new ArrayList<>();
        try (Saga saga = new Saga(1, 1);
                Recorder recorder = saga.recorder().start(file)) {
            noteInputs(saga, recorded);
            while (saga.frame < 100) {
                saga.playFrame();
            }
        }
        List<String> replayed = new ArrayList<>();

        try (Saga other = new Saga(2, 2);
                Replay replay = Replay.of(other.main).keepPlaying().start(file)) {
            noteInputs(other, replayed);
            while (replay.isPlaying()) {
                other.playFrame();
            }
            assertThat(replay.divergence().orElseThrow().frame()).isZero();
        }
        assertThat(replayed).hasSizeGreaterThan(200).isEqualTo(recorded);
    }

    private static void noteInputs(Saga saga, List<String> inputs) {
        saga.main.subscribe(Saga.KEY, key -> inputs.add(saga.frame + " " + key));
        saga.main.subscribe(Saga.ANSWER, answer -> inputs.add(saga.frame + " " + answer));
    }

    private void record(boolean inputsOnly) throws IOException {
        try (Bus first = Bus.create()) {
            Inbox inbox = first.openInbox("main");
            inbox.subscribe(Press.TOPIC, key -> count(first, key.get(Press.CODE)));
            Recorder.Builder options = Recorder.of(inbox).inputs(Press.TOPIC);
            try (Recorder recorder = (inputsOnly ? options.inputsOnly() : options).start(file)) {
                for (int frame = 0; frame < 3; frame++) {
                    key(first, frame);
                    inbox.drain();
                }
            }
        }
    }

    private Optional<Divergence> replay(Replay.Builder options, IntConsumer onKey) throws IOException {
        main.subscribe(Press.TOPIC, key -> onKey.accept(key.get(Press.CODE)));
        try (Replay replay = options.start(file)) {
            for (; replay.isPlaying(); heard.add("frame")) {
                key(bus, 99);
                main.drain();
            }
            return replay.divergence();
        }
    }
}
