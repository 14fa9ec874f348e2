package io.tickbus.record;

import static io.tickbus.record.harness.Topics.CHAT;
import static io.tickbus.record.harness.Topics.count;
import static io.tickbus.record.harness.Topics.key;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.internal.spi.Internals;
import io.tickbus.record.harness.Films;
import io.tickbus.record.harness.Topics.Count;
import io.tickbus.record.harness.Topics.Press;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private final Bus bus = Bus.create();
    private final Inbox main = bus.inbox("main").open();
    private final List<String> heard = new ArrayList<>();
    private Path file;

    /** Plays a whole game on a bus and its inbox, live or not, and notes what it sees. */
    private interface Game {
        void play(Bus bus, Inbox inbox, boolean live, List<Object> seen) throws Exception;
    }

    @BeforeEach
    void listen(@TempDir Path folder) {
        file = folder.resolve("game.tbr");
        main.subscribeAll(message -> heard.add(message.toString()));
    }

    @AfterEach
    void close() {
        bus.close();
    }

    @Test
    void inputsComeFromTheFileInTheirPlacesAndLiveOnesAreDropped() throws IOException {
        record(1, (game, frame) -> {
            count(game, 1);
            key(game, 5);
            count(game, 2);
        });

        Replay replay = replay((game, frame) -> {
            key(game, 98);
            count(game, 1);
            count(game, 2);
            key(game, 99);
        });

        assertThat(replay.divergence()).isEmpty();
        assertThat(heard).containsExactly("count{n=1}", "key{code=5}", "count{n=2}");
        assertThat(main.backlog()).isZero();
    }

    @Test
    void afterwardsTheInboxIsAnOrdinaryOne() throws IOException {
        record(1, (game, frame) -> {});
        replay((game, frame) -> {});

        key(bus, 1);

        assertThat(main.drain()).isOne();
        assertThat(heard).containsExactly("key{code=1}");
    }

    @Test
    void aMessageTooManyIsFoundInItsOwnFrameEvenTheLast() throws IOException {
        record(3, (game, frame) -> count(game, frame));

        Replay replay = replay((game, frame) -> {
            count(game, frame);
            if (frame == 2) {
                count(game, 77);
            }
        });

        assertThat(replay.divergence().orElseThrow().toString())
                .contains("frame 2, at message 1", "expected: the end of the frame", "actual:   count{n=77}");
    }

    @Test
    void aMissingMessageSuggestsMakingItAnInput() throws IOException {
        record(3, (game, frame) -> count(game, frame));

        Replay replay = replay((game, frame) -> {});

        assertThat(replay.divergence().orElseThrow().toString())
                .contains("frame 0, at message 0", "expected: count{n=0}", "no message", "If \"count\"", "inputs");
    }

    @Test
    void excludedTopicsAreDeliveredAndNotCompared() throws IOException {
        Films.record(file, options -> options.exclude(CHAT), 2, (game, frame) -> {
            game.post(CHAT, "recorded");
            count(game, frame);
        });

        Replay replay = replay((game, frame) -> {
            count(game, frame);
            game.post(CHAT, "live");
        });

        assertThat(replay.divergence()).isEmpty();
        assertThat(heard).containsExactly("count{n=0}", "chat{value=live}", "count{n=1}", "chat{value=live}");
        assertThat(Films.play(file)).containsExactly(List.of("count{n=0}"), List.of("count{n=1}"));
    }

    @Test
    void aCutFileReplaysItsWholeFrames() throws IOException {
        record(3, (game, frame) -> key(game, frame));
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, whole.length - 1));

        assertThat(replay((game, frame) -> {}).divergence()).isEmpty();
        assertThat(heard).hasSize(3);
    }

    @Test
    void anInterruptDoesNotEndAReplayAndIsKept() throws IOException {
        try (Bus first = Bus.create()) {
            Inbox inbox = first.inbox("main").open();
            try (Recorder recorder = Recorder.of(inbox).inputs(Press.TOPIC).start(file)) {
                for (int frame = 0; frame < 3; frame++) {
                    key(first, frame);
                    inbox.drain();
                    recorder.flush(); // a block for each frame, so that the drains have to read
                }
            }
        }

        Replay replay = replay((game, frame) -> Thread.currentThread().interrupt());

        assertThat(Thread.interrupted()).isTrue();
        assertThat(replay.divergence()).isEmpty();
        assertThat(heard).hasSize(3);
    }

    @Test
    void aRecordingOfNoFramesIsOverAtOnce() throws IOException {
        record(0, (game, frame) -> {});

        try (Replay replay = Replay.start(main, file)) {
            assertThat(replay.isPlaying()).isFalse();
        }
    }

    @Test
    void anInputKeepsItsOrigin() throws Exception {
        assertReplays(List.of("ada"), (game, inbox, live, seen) -> {
            inbox.subscribe(Press.TOPIC, key -> seen.add(key.origin()));
            Internals.get().from(game.begin(Press.TOPIC), live ? "ada" : "bob").post();
            inbox.drain();
        });
    }

    @Test
    void aDrainTakesWhatItTookWhateverItsLimitOrTime() throws Exception {
        assertReplays(List.of(2, 3), (game, inbox, live, seen) -> {
            for (int n = 0; n < 5; n++) {
                count(game, n);
            }
            seen.add(live ? inbox.drain(2) : inbox.drain());
            seen.add(live ? inbox.drain() : inbox.drainFor(0, NANOSECONDS));
        });
    }

    @Test
    void aSettleWhoseTimeIsUpStillFinishesItsFrame() throws Exception {
        assertReplays(List.of(1, 2, 3), (game, inbox, live, seen) -> {
            inbox.subscribe(Count.TOPIC, count -> seen.add(count.get(Count.N)));
            inbox.afterDrain(() -> {
                if (seen.size() < 3) {
                    count(game, seen.size() + 1);
                }
            });
            count(game, 1);
            boolean unused = game.settle(live ? 1 : 0, MINUTES, inbox);
        });
    }

    @Test
    void aSettleWaitsForAWorkerWhoseAnswersAreCompared() throws Exception {
        assertReplays(List.of("pong"), (game, inbox, live, seen) -> {
            Worker worker = game.inbox("worker").start();
            worker.subscribe(Count.TOPIC, count -> {
                LockSupport.parkNanos(live ? 0 : 20_000_000);
                game.post(CHAT, "pong");
            });
            inbox.subscribe(CHAT, chat -> seen.add(chat.value()));
            count(game, 1);
            assertThat(game.settle(1, MINUTES, inbox)).isTrue();
        });
    }

    @Test
    void aHandlerThatThrewThrowsAgainInTheSamePlace() throws Exception {
        assertReplays(List.of(1, "thrown", 2), (game, inbox, live, seen) -> {
            inbox.subscribe(Press.TOPIC, key -> {
                seen.add(key.get(Press.CODE));
                if (key.get(Press.CODE) == 1) {
                    throw new IllegalStateException("the bug");
                }
            });
            if (live) {
                key(game, 1);
                key(game, 2);
            }
            assertThatThrownBy(inbox::drain).isInstanceOf(HandlerException.class);
            seen.add("thrown");
            inbox.drain();
        });
    }

    @Test
    void aFromNowScopeMissesTheInputsThatItMissed() throws Exception {
        assertReplays(List.of(2), (game, inbox, live, seen) -> {
            if (live) {
                key(game, 1);
            }
            inbox.newScopeFromNow().subscribe(Press.TOPIC, key -> seen.add(key.get(Press.CODE)));
            if (live) {
                key(game, 2);
            }
            inbox.drain();
        });
    }

    @Test
    void aRetainedSubscriptionCatchesUpOnTheRecordedInput() throws Exception {
        assertReplays(List.of(1), (game, inbox, live, seen) -> {
            game.begin(Press.TOPIC).set(Press.CODE, live ? 1 : 99).retain().post();
            inbox.drain();
            inbox.subscribeRetained(Press.TOPIC, key -> seen.add(key.get(Press.CODE)));
            inbox.drain();
        });
    }

    @Test
    void aCatchUpThatUsedUpADrainsTimeIsDeliveredInTheNextFrameAgain() throws Exception {
        assertReplays(List.of("frame", 1), (game, inbox, live, seen) -> {
            game.begin(Count.TOPIC).set(Count.N, 1).retain().post();
            inbox.drain();
            inbox.subscribeRetained(Count.TOPIC, count -> seen.add(count.get(Count.N)));
            inbox.drainFor(1, NANOSECONDS);
            seen.add("frame");
            inbox.drain();
        });
    }

    @Test
    void keptMessagesFallInTheFramesThatTheyFellIn() throws Exception {
        assertReplays(List.of(1, "frame", 2), (game, inbox, live, seen) -> {
            Scope menu = inbox.newScope();
            menu.subscribe(Count.TOPIC, count -> seen.add(count.get(Count.N)));
            menu.pause();
            count(game, 1);
            count(game, 2);
            inbox.drain();
            menu.resume();
            inbox.drain(live ? 1 : 100);
            seen.add("frame");
            inbox.drain();
        });
    }

    @Test
    void anInboxIsRecordedOrReplayedByOneAtATime() throws IOException {
        record(1, (game, frame) -> {});
        Path second = file.resolveSibling("second");

        try (Replay replay = Replay.start(main, file)) {
            assertThatThrownBy(() -> Replay.start(main, file)).isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> Recorder.of(main).start(second)).isInstanceOf(IllegalStateException.class);
            assertThat(second).doesNotExist();
            assertThat(replay.isPlaying()).isTrue();
        }
    }

    @Test
    void closingTheInboxEndsTheReplay() throws IOException {
        record(5, (game, frame) -> {});

        try (Replay replay = Replay.start(main, file)) {
            main.close();

            assertThat(replay.isPlaying()).isFalse();
        }
    }

    private void record(int frames, ObjIntConsumer<Bus> update) throws IOException {
        Films.record(file, options -> options.inputs(Press.TOPIC), frames, update);
    }

    private Replay replay(ObjIntConsumer<Bus> update) throws IOException {
        try (Replay replay = Replay.start(main, file)) {
            for (int frame = 0; replay.isPlaying(); frame++) {
                update.accept(bus, frame);
                main.drain();
            }
            return replay;
        }
    }

    private void assertReplays(List<Object> expected, Game game) throws Exception {
        List<Object> live = new ArrayList<>();
        try (Bus first = Bus.create()) {
            Inbox inbox = first.inbox("main").open();
            try (Recorder recorder = Recorder.of(inbox).inputs(Press.TOPIC).start(file)) {
                game.play(first, inbox, true, live);
            }
        }
        List<Object> replayed = new ArrayList<>();
        try (Replay replay = Replay.start(main, file)) {
            game.play(bus, main, false, replayed);

            assertThat(replay.divergence()).isEmpty();
            assertThat(replay.isPlaying()).isFalse();
        }
        assertThat(replayed).isEqualTo(live).isEqualTo(expected);
    }
}
