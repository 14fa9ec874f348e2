package io.tickbus;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Ping;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Receivers cannot tell the short, like messages that a {@link TopicBatch} posts as a run from any others. */
class RunsTest extends BusFixture {
    private interface Small {
        Topic<Small> TOPIC = Topic.named("test.runs.small");
        LongField<Small> BIG = TOPIC.longField("big");
        EnumField<Small, Thread.State> STATE = TOPIC.enumField("state", Thread.State.class);
        BooleanField<Small> FIRST = TOPIC.booleanField("first");
        BooleanField<Small> SECOND = TOPIC.booleanField("second");
        DoubleField<Small> FAR = TOPIC.doubleField("far");

        static String read(Message<Small> m) {
            return (m.hasTarget() ? m.target() : "-") + " " + m.get(BIG) + " " + m.get(STATE) + " " + m.get(FIRST) + " "
                    + m.get(SECOND) + " " + m.get(FAR);
        }
    }

    /** Posts the numbers from {@code from} up to {@code to} as one run, each to the entity of that number. */
    private void run(int from, int to) {
        try (TopicBatch<Ping> batch = bus.newBatch(Ping.TOPIC, to - from)) {
            IntStream.range(from, to).forEach(n -> batch.add(n).set(Ping.N, n));
        }
    }

    @Test
    void fieldsSurviveWhenALaterMessageDoesNotFitTheRun() {
        Inbox game = bus.openInbox("game");
        game.subscribe(Small.TOPIC, m -> heard.add(Small.read(m)));
        TopicBatch<Small> batch = bus.newBatch(Small.TOPIC, 4);
        List<Runnable> endings = List.of(
                () -> batch.add(2),
                () -> batch.add().set(Small.SECOND, true),
                () -> batch.add(2).set(Small.BIG, 3).set(Small.FAR, 0.5));

        for (Runnable ending : endings) {
            batch.add(-1)
                    .set(Small.BIG, -1L << 31)
                    .set(Small.STATE, Thread.State.BLOCKED)
                    .set(Small.FIRST, true)
                    .set(Small.SECOND, true)
                    .set(Small.FIRST, false);
            ending.run();
            batch.flush();
        }
        game.drain();

        String first = "-1 -2147483648 BLOCKED false true 0.0";
        assertThat(heard)
                .containsExactly(
                        first, "2 0 null false false 0.0",
                        first, "- 0 null false true 0.0",
                        first, "2 3 null false false 0.5");
    }

    @Test
    void drainStopsInsideARunAndGoesOnAfterItsFirstSlotsAreUsedAgain() {
        useFixedRing(8);
        Inbox game = openListening("game");
        run(0, 8);

        assertThat(game.drain(3)).isEqualTo(3);
        assertThat(game.backlog()).isEqualTo(5);
        ping(8);
        run(9, 11);
        assertThat(game.drainFor(1, NANOSECONDS)).isOne();
        assertThat(heard).isEqualTo(upTo(4));
        assertThat(game.drainFor(1, HOURS)).isEqualTo(7);

        assertThat(heard).isEqualTo(upTo(11));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void inboxesOfEveryKindHearAllAcrossWrapsAndGrowth(int seed) {
        use(builder(8).profiling(seed == 3));
        SplittableRandom random = new SplittableRandom(seed);
        Inbox plain = bus.openInbox("plain");
        List<Inbox> inboxes = List.of(
                plain,
                bus.inbox("only").only(Ping.TOPIC).open(),
                bus.inbox("after").after(plain).open());
        List<List<Integer>> numbers = inboxes.stream().map(Ping::heardBy).toList();
        Inbox deaf = bus.openInbox("deaf");

        int posted = 0;
        while (posted < 8 * Ping.HOT) {
            int count = random.nextInt(9);
            if (count == 0) {
                ping(posted++);
            } else {
                run(posted, posted += count);
            }
            inboxes.forEach(inbox -> inbox.drain(random.nextInt(1, 10)));
            deaf.drain(random.nextInt(1, 10));
        }
        inboxes.forEach(Inbox::drain);

        assertThat(bus.stats().growths()).isPositive();
        assertThat(numbers).containsOnly(upTo(posted));
    }

    /** Runs a scene on a topic that is cold, and again once it has its generated class. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatAHandlerDoesHoldsFromTheNextMessageOfTheRun(boolean hot) {
        Inbox game = bus.openInbox("game");
        Scope level = game.newScope();
        List<IntConsumer> scene = new ArrayList<>(List.of(n -> {}));
        game.subscribe(Ping.TOPIC, m -> {
            scene.get(0).accept(m.get(Ping.N));
            if (m.get(Ping.N) == 1) {
                m.consume();
            }
        });
        List<Integer> ofLevel = Ping.heardBy(level);
        for (int i = 0; hot && i < Ping.HOT; i++) {
            run(0, 2);
            game.drain();
        }
        ofLevel.clear();
        scene.set(0, n -> {
            switch (n) {
                case 2 -> throw new IllegalStateException("planted");
                case 4 -> level.pause();
                case 6 -> game.subscribe(Ping.TOPIC, 8, this::noteNumber);
                case 7 -> level.resume();
                case 10 -> game.close();
                default -> {}
            }
        });

        run(0, 12);
        game.drain();

        assertThat(ofLevel).containsExactly(0, 2, 3, 4, 5, 6, 7, 8, 9);
        assertThat(heard).containsExactly(8);
        assertThat(takeFailures()).hasSize(1);
    }

    @Test
    void eachEntityHearsItsOwnAndOneThatDiesInTheRunNoMore() {
        Inbox game = bus.openInbox("game");
        Subscription third = game.subscribe(Ping.TOPIC, 3, this::noteNumber);
        game.subscribe(Ping.TOPIC, 0, this::noteNumber);
        game.subscribe(Ping.TOPIC, 1, m -> third.close());
        game.subscribe(Ping.TOPIC, 4, this::noteNumber);

        run(0, 6);
        bus.newBatch(Ping.TOPIC, 2).add().add().flush();

        assertThat(game.drain()).isEqualTo(8);
        assertThat(heard).containsExactly(0, 4);
    }

    @Test
    void retainedValueBehindARunIsKeptWithNobodyReading() {
        useFixedRing(8);

        run(0, 7);
        draft(7).retain().post();
        run(8, 16);

        assertThat(bus.retained(Ping.TOPIC)).extracting(m -> m.get(Ping.N)).containsExactly(7);
    }

    @Test
    void runThatWouldOverfillAnOnlyInboxIsRefusedWhole() {
        useFixedRing(8);
        Inbox slow = bus.inbox("slow").only(Ping.TOPIC).open();
        run(0, 6);

        assertThat(bus.newBatch(Ping.TOPIC, 3).add().add().add().tryFlush()).isFalse();
        assertThat(slow.backlog()).isEqualTo(6);
    }
}
