package io.tickbus.record;

import static io.tickbus.record.harness.Topics.CHAT;
import static io.tickbus.record.harness.Topics.count;
import static io.tickbus.record.harness.Topics.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Timeline;
import io.tickbus.Topic;
import io.tickbus.record.harness.Bytes;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Press;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
    private static final Recorder.Saver NOTHING = out -> {};

    private final Bus bus = Bus.create();
    private final Inbox main = bus.openInbox("main");
    private final Bus second = Bus.create();
    private final Inbox again = second.openInbox("main");
    private final List<String> heard = new ArrayList<>();
    private Path file;

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("game.tbr");
        again.subscribeAll(message -> heard.add(message.toString()));
    }

    @AfterEach
    void close() {
        bus.close();
        second.close();
    }

    @ParameterizedTest
    @CsvSource({"-5, 2", "0, 2", "2, 2", "4, 2", "5, 5", "7, 5", "8, 8", "9223372036854775807, 8"})
    void fromStartsAtTheLastCheckpointAtOrBeforeAFrameOrElseAtTheFirst(long from, int start) throws IOException {
        recordKeys(10, 2, 5, 8);

        try (Replay replay = Replay.of(again)
                .from(from, in -> assertThat(in).hasContent("world " + start))
                .start(file)) {
            assertThat(replay.frame()).isEqualTo(start);
            playToTheEnd(replay);

            assertThat(replay.frame()).isEqualTo(10);
            assertThat(heard).hasSize(10 - start).startsWith("key{code=" + start + "}");
        }
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.checkpoints()).containsExactly(2L, 5L, 8L);
            assertThat(Films.play(recording)).hasSize(10);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theBacklogComesFromTheFileAndWhatTheLoaderLeavesIsDropped(boolean inputsOnly) throws IOException {
        Recorder.Builder options = Recorder.of(main);
        try (Recorder recorder = (inputsOnly ? options.inputsOnly() : options).start(file)) {
            count(bus, 1);
            count(bus, 2);
            assertThat(recorder.checkpoint(NOTHING)).isTrue();
            count(bus, 3);
            main.drain(1);
            main.drain();
        }
        Scope paused = again.newScope();
        paused.subscribe(CHAT, chat -> heard.add("kept"));
        paused.pause();

        try (Replay replay = Replay.of(again)
                .from(0, in -> {
                    second.post(CHAT, "view");
                    again.drain();
                    second.begin(CHAT).value("left").retain().post();
                    again.subscribeRetained(CHAT, chat -> heard.add("caught up"));
                })
                .start(file)) {
            assertThat(again.backlog()).isZero();
            paused.resume();
            count(second, 3);
            playToTheEnd(replay);
        }

        assertThat(heard).containsExactly("chat{value=view}", "count{n=1}", "count{n=2}", "count{n=3}");
    }

    @Test
    void aSnapshotInsideHoldsTheValuesAsOfTheInboxsPlaceAndTheBusGetsTheLaterOnesToo() throws IOException {
        try (Recorder recorder = Recorder.of(main).start(file)) {
            retain(bus, "taken");
            main.drain();
            retain(bus, "queued");
            assertThat(recorder.checkpoint(out -> Snapshot.write(new DataOutputStream(out), bus)))
                    .isTrue();
            main.subscribeRetained(CHAT, chat -> {});
            main.drain();
        }
        List<String> caughtUp = new ArrayList<>();

        try (Replay replay = Replay.of(again)
                .from(1, in -> {
                    Snapshot.read(in, second);
                    assertThat(second.retained(CHAT)).hasToString("[chat{value=taken}]");
                })
                .start(file)) {
            assertThat(second.retained(CHAT)).hasToString("[chat{value=queued}]");
            again.subscribeRetained(CHAT, chat -> caughtUp.add(chat.value()));
            playToTheEnd(replay);
        }

        assertThat(caughtUp).containsExactly("taken", "queued");
        assertThat(again.backlog()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4})
    void theBusGetsTheLaterValuesEvenIfTheRecordingEndsBeforeTheyAreTaken(int taken) throws IOException {
        try (Recorder recorder = Recorder.of(main).start(file)) {
            List.of(1, 2, 3)
                    .forEach(to -> bus.begin(CHAT).to(to).value("old").retain().post());
            main.drain();
            bus.begin(CHAT).to(4).value("brief").retain().post();
            bus.begin(CHAT).to(1).value("new").retain().post();
            bus.forget(CHAT, 3);
            bus.forget(CHAT, 4);
            assertThat(recorder.checkpoint(out -> Snapshot.write(out, bus))).isTrue();
            main.subscribeRetained(CHAT, chat -> {});
            main.drain(3 + taken);
        }
        List<String> caughtUp = new ArrayList<>();

        try (Replay replay =
                Replay.of(again).from(1, in -> Snapshot.read(in, second)).start(file)) {
            assertThat(second.retained(CHAT)).hasSize(2).isEqualTo(bus.retained(CHAT));
            again.subscribeRetained(CHAT, chat -> caughtUp.add(chat.value()));
            playToTheEnd(replay);
        }

        assertThat(caughtUp)
                .isEqualTo(List.of("old", "old", "old", "brief", "new").subList(0, Math.min(5, 3 + taken)));
    }

    /** Such a scope catches up on the values as of its opening, which a loader cannot place inside the backlog. */
    @Test
    void itIsRefusedWhileAFromNowScopeHasOpenedBehindAQueuedValue() throws IOException {
        try (Recorder recorder = Recorder.of(main).start(file)) {
            retain(bus, "queued");
            Scope level = main.newScopeFromNow();
            level.subscribe(CHAT, chat -> {});

            assertThat(recorder.checkpoint(NOTHING)).isFalse();
            main.drain();
            assertThat(recorder.checkpoint(NOTHING)).isTrue();
        }
    }

    @Test
    void itIsRefusedAndDoesNotThrowIfAnotherThreadQueuesSuchAValueDuringTheSave() throws IOException {
        try (Recorder recorder = Recorder.of(main).start(file)) {
            count(bus, 1);
            main.newScopeFromNow().subscribe(CHAT, chat -> {});

            assertThat(recorder.checkpoint(out -> CompletableFuture.runAsync(() -> retain(bus, "queued"))
                            .join()))
                    .isFalse();
        }
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.checkpoints()).isEmpty();
        }
    }

    @Test
    void aSnapshotInsideKeepsTheValuesOfTopicsThatTheInboxDoesNotTake() throws IOException {
        Inbox narrow = bus.inbox("narrow").only(Count.TOPIC).open();
        retain(bus, "elsewhere");
        try (Recorder recorder = Recorder.of(narrow).start(file)) {
            count(bus, 1);
            assertThat(recorder.checkpoint(out -> Snapshot.write(out, bus))).isTrue();
            narrow.drain();
        }

        try (Replay replay =
                Replay.of(again).from(0, in -> Snapshot.read(in, second)).start(file)) {
            playToTheEnd(replay);
        }

        assertThat(second.retained(CHAT)).hasToString("[chat{value=elsewhere}]");
        assertThat(heard).containsExactly("count{n=1}");
    }

    @Test
    void timersKeepTheirIdsAndSoDoThoseThatComeNext() throws IOException {
        Timeline timeline = bus.newTimeline();
        bus.newTimeline().close();
        Random random = new Random(1);
        for (int timer = 0; timer < 300; timer++) { // the pool grows, with its places used out of order
            bus.begin(Count.TOPIC).to(random.nextInt(3)).postAfter(timeline, random.nextInt(60));
            timeline.advance(random.nextInt(9) / 8);
        }
        try (Recorder recorder = Recorder.of(main).start(file)) {
            assertThat(recorder.checkpoint(out -> Snapshot.write(out, bus, timeline)))
                    .isTrue();
        }
        Timeline loaded = second.newTimeline();

        Replay.of(again)
                .from(
                        0,
                        in -> assertThat(Snapshot.read(in, second, loaded).applyAsLong(77))
                                .isEqualTo(77))
                .start(file)
                .close();

        assertThat(idsToCome(second, loaded)).isEqualTo(idsToCome(bus, timeline));
    }

    private static List<Long> idsToCome(Bus bus, Timeline timeline) {
        List<Long> ids = new ArrayList<>();
        timeline.timers().forEach(timer -> ids.add(timer.id()));
        timeline.cancelTarget(1);
        for (int timer = 0; timer < 400; timer++) {
            ids.add(bus.begin(Count.TOPIC).postAfter(timeline, 1));
        }
        ids.add(bus.begin(Count.TOPIC).postAfter(bus.newTimeline(), 1));
        return ids;
    }

    @Test
    void theTicksThatAnAdvanceOwesAreKept() throws IOException {
        Timeline timeline = bus.newTimeline();
        bus.begin(Press.TOPIC).postAfter(timeline, 1);
        bus.begin(Count.TOPIC).postAfter(timeline, 4);
        main.subscribe(Press.TOPIC, key -> Integer.parseInt("the bug"));
        try (Recorder recorder = Recorder.of(main).start(file)) {
            assertThatThrownBy(() -> timeline.advance(5, main)).isInstanceOf(HandlerException.class);
            assertThat(recorder.checkpoint(out -> Snapshot.write(out, bus, timeline)))
                    .isTrue();
            timeline.advance(0, main);
        }
        Timeline loaded = second.newTimeline();

        try (Replay replay = Replay.of(again)
                .from(1, in -> Snapshot.read(in, second, loaded))
                .start(file)) {
            loaded.advance(0, again);

            assertThat(replay.divergence()).isEmpty();
            assertThat(heard).containsExactly("count{n=0}");
        }
    }

    @Test
    void itIsRefusedWithoutASaveWhileMessagesAreHeldBack() throws IOException {
        Scope menu = main.newScope();
        menu.subscribe(Count.TOPIC, count -> {});
        List<String> saved = new ArrayList<>();
        try (Recorder recorder = Recorder.of(main).start(file)) {
            menu.pause();
            key(bus, 1);
            main.drain();
            assertThat(recorder.checkpoint(out -> saved.add("paused, with nothing kept")))
                    .isTrue();
            count(bus, 1);
            main.drain();
            assertThat(recorder.checkpoint(out -> saved.add("kept"))).isFalse();
            menu.resume();
            assertThat(recorder.checkpoint(out -> saved.add("resumed"))).isFalse();
            main.drain();
            assertThat(recorder.checkpoint(out -> saved.add("delivered"))).isTrue();
        }

        assertThat(saved).containsExactly("paused, with nothing kept", "delivered");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itIsRefusedWhileAQueuedMessageIsOlderThanAFromNowScopeThatHasClosed(boolean onlyThatTopic) throws IOException {
        Inbox inbox = onlyThatTopic ? bus.inbox("narrow").only(Count.TOPIC).open() : main;
        try (Recorder recorder = Recorder.of(inbox).start(file)) {
            inbox.newScopeFromNow().close();
            count(bus, 1);
            Scope level = inbox.newScopeFromNow();
            level.newScope().close();
            assertThat(recorder.checkpoint(NOTHING)).isTrue();
            level.close();
            assertThat(recorder.checkpoint(NOTHING)).isFalse();
            inbox.drain();
            assertThat(recorder.checkpoint(NOTHING)).isTrue();
        }
    }

    @Test
    void aSaverThatFailsCostsOnlyItsCheckpoint() throws IOException {
        OutputStream[] leaked = new OutputStream[1];
        Recorder recorder = Recorder.of(main).start(file);
        main.subscribe(
                CHAT,
                chat -> assertThatThrownBy(() -> recorder.checkpoint(NOTHING)).hasMessageContaining("between drains"));
        assertThat(recorder.checkpoint(out -> leaked[0] = out)).isTrue();
        bus.post(CHAT, "inside");
        main.drain();

        assertThatThrownBy(() -> recorder.checkpoint(out -> {
                    out.write(new byte[300_000]);
                    throw new IOException("the saver's own");
                }))
                .hasMessage("the saver's own");
        assertThatThrownBy(() -> recorder.checkpoint(out -> main.drain())).hasMessageContaining("the saver drained");
        assertThatThrownBy(() -> recorder.checkpoint(out -> recorder.checkpoint(NOTHING)))
                .hasMessageContaining("inside a saver");
        assertThatThrownBy(() -> leaked[0].write(1)).hasMessageContaining("before the saver returns");
        main.drain();
        recorder.close();

        assertThatThrownBy(() -> recorder.checkpoint(NOTHING)).hasMessageContaining("is closed");
        try (Recording recording = Recording.open(file)) {
            assertThat(recording.checkpoints()).containsExactly(0L);
            assertThat(recording.frames()).isEqualTo(3);
            assertThat(recording.isComplete()).isTrue();
        }
    }

    @Test
    void sixtyFourMebibytesComeBackAndMoreThanTheLimitIsRefused() throws IOException {
        byte[] piece = new byte[1 << 20];
        new Random(3).nextBytes(piece);
        try (Recorder recorder = Recorder.of(main).start(file)) {
            assertThatThrownBy(() -> recorder.checkpoint(out -> {
                        PrintStream hiding = new PrintStream(out);
                        for (int left = 257; left > 0; left--) {
                            hiding.writeBytes(piece);
                        }
                    }))
                    .hasMessageContaining("past the limit of 256 MiB");
            assertThat(recorder.checkpoint(out -> {
                        for (int index = 0; index < 64; index++) {
                            out.write(index);
                            out.write(piece);
                        }
                    }))
                    .isTrue();
        }

        Replay.of(again)
                .from(0, in -> {
                    for (int index = 0; index < 64; index++) {
                        assertThat(in.read()).isEqualTo(index);
                        assertThat(Arrays.equals(in.readNBytes(piece.length), piece))
                                .isTrue();
                    }
                    assertThat(in.read()).isEqualTo(-1);
                })
                .start(file)
                .close();
    }

    @Test
    void aDamagedCheckpointIsAnErrorAndACutOneIsPassedOver() throws IOException {
        recordKeys(4, 0, 2);
        byte[] whole = Files.readAllBytes(file);
        List<Integer> ends = Bytes.blockEnds(whole);
        int head = blockOfLastCheckpoint(whole);

        for (int at = ends.get(head - 1); at < ends.get(head + 1); at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 4;
            Files.write(file, flipped);
            assertThatThrownBy(() -> startOf(3))
                    .isInstanceOf(IOException.class)
                    .hasMessageContainingAll("game.tbr", "damaged at frame 2", "earlier frame");
            assertThat(startOf(1)).isZero();
            assertThat(Films.play(file)).hasSize(2);

            Files.write(file, Arrays.copyOf(whole, at));
            assertThat(startOf(3)).isZero();
        }
        whole[ends.get(2) - 1] ^= 4;
        Files.write(file, whole);
        assertThatThrownBy(() -> startOf(1)).hasMessageContaining("first checkpoint is damaged");
        assertThat(startOf(3)).as("nothing before a checkpoint is read").isEqualTo(2);
    }

    @Test
    void noDamageToTheFirstCheckpointMakesAReplayStartLaterUnasked() throws IOException {
        recordKeys(4, 0, 2);
        byte[] whole = Files.readAllBytes(file);
        List<Integer> ends = Bytes.blockEnds(whole);

        for (int at = ends.get(0); at < ends.get(2); at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 4;
            Files.write(file, flipped);
            assertThatThrownBy(() -> startOf(1)).hasMessageContainingAll("damaged", "from frame 2");
            assertThat(startOf(2)).isEqualTo(2);
        }
    }

    @Test
    void zerosToTheEndAreACutAndZerosInTheMiddleAreDamage() throws IOException {
        recordKeys(4, 0, 2);
        byte[] whole = Files.readAllBytes(file);
        List<Integer> ends = Bytes.blockEnds(whole);
        int head = blockOfLastCheckpoint(whole);

        for (int at = ends.get(head - 1); at < whole.length; at++) {
            Files.write(file, Arrays.copyOf(Arrays.copyOf(whole, at), whole.length + 100));
            assertThat(startOf(Long.MAX_VALUE)).isEqualTo(at < ends.get(head + 1) ? 0 : 2);
        }
        Arrays.fill(whole, ends.get(head - 1), ends.get(head), (byte) 0);
        Files.write(file, whole);
        assertThatThrownBy(() -> startOf(Long.MAX_VALUE)).hasMessageContaining("damaged at frame 2");
    }

    @Test
    void aStartThatFailsLeavesTheInboxFree() throws IOException {
        recordKeys(1);
        assertThatThrownBy(() -> startOf(0)).hasMessageContainingAll("no checkpoint", "without from");
        Files.delete(file);
        recordKeys(1, 0);

        assertThatThrownBy(() -> Replay.of(again)
                        .from(0, in -> new DataInputStream(in).readLong())
                        .start(file))
                .isInstanceOf(EOFException.class);
        try (Replay replay = Replay.start(again, file)) {
            assertThatThrownBy(() ->
                            Replay.of(again).from(0, in -> heard.add("loaded")).start(file))
                    .isInstanceOf(IllegalStateException.class);
            assertThat(heard).isEmpty();
        }
    }

    @Test
    void aQueuedMessageThatIsAGapDivergesOnlyAReplayThatNeedsIt() throws IOException {
        Topic<Runnable> task = Topic.of("checkpoint.task", Runnable.class);
        try (Bus quiet = Bus.builder().onError(report -> {}).build()) {
            Inbox inbox = quiet.openInbox("main");
            try (Recorder recorder = Recorder.of(inbox).start(file)) {
                quiet.post(task, () -> {});
                assertThat(recorder.checkpoint(NOTHING)).isTrue();
                inbox.drain();
            }
        }

        try (Replay replay = Replay.of(again).from(0, in -> {}).start(file)) {
            again.drain();
            assertThat(replay.divergence().orElseThrow().toString()).contains("could not be stored");
        }
        try (Replay replay = Replay.start(again, file)) {
            second.post(task, () -> {});
            playToTheEnd(replay);
        }
    }

    private static int blockOfLastCheckpoint(byte[] file) {
        return Bytes.bodies(file).stream().map(body -> (int) body[0]).toList().lastIndexOf(5);
    }

    private long startOf(long frame) throws IOException {
        try (Replay replay = Replay.of(again).from(frame, in -> {}).start(file)) {
            return replay.frame();
        }
    }

    private void playToTheEnd(Replay replay) {
        while (replay.isPlaying()) {
            again.drain();
        }
        assertThat(replay.divergence()).isEmpty();
    }

    private static void retain(Bus bus, String text) {
        bus.begin(CHAT).value(text).retain().post();
    }

    private void recordKeys(int frames, Integer... checkpoints) throws IOException {
        try (Recorder recorder = Recorder.of(main).inputs(Press.TOPIC).start(file)) {
            for (int frame = 0; frame < frames; frame++) {
                byte[] world = ("world " + frame).getBytes(StandardCharsets.UTF_8);
                if (List.of(checkpoints).contains(frame)) {
                    assertThat(recorder.checkpoint(out -> out.write(world))).isTrue();
                }
                key(bus, frame);
                main.drain();
            }
        }
    }
}
