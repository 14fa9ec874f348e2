package io.tickbus.internal.timer;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Refusals.assertNullRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.Draft;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Generation;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InStepTest extends BusFixture {
    private final Inbox game = bus.openInbox("game");
    private final Timeline time = bus.newTimeline();

    private void noteWhen(Inbox inbox, Timeline timeline) {
        inbox.subscribe(Ping.TOPIC, m -> heard.add(m.get(Ping.N) + " at " + timeline.now()));
    }

    @Test
    void drainsFirstAndThenAtEachDeadline() {
        noteWhen(game, time);
        game.subscribe(Pong.TOPIC, m -> ping(m.get(Pong.N)));
        draft(3).postAfter(time, 7);
        Pong.draft(bus, 1).postAfter(time, 4);
        draft(2).postAfter(time, 4);
        draft(4).postAfter(time, 11);
        ping(0);

        time.advance(10, game);

        assertThat(heard).containsExactly("0 at 0", "1 at 4", "2 at 4", "3 at 7");
        assertThat(time.now()).isEqualTo(10);
    }

    @Test
    void timerCancelledByAnEarlierOneOfTheSameDeadlineDoesNotFire() {
        noteWhen(game, time);
        bus.begin(Pong.TOPIC).postAfter(time, 5);
        long doomed = draft(1).postAfter(time, 5);
        game.subscribe(Pong.TOPIC, m -> heard.add(time.cancel(doomed)));

        time.advance(5, game);

        assertThat(heard).containsExactly(true);
    }

    @Test
    void longJumpDoesNotFloodTheInbox() {
        useFixedRing(2);
        Inbox small = bus.openInbox("small");
        Timeline clock = bus.newTimeline();
        AtomicInteger fired = new AtomicInteger();
        small.subscribe(Ping.TOPIC, m -> fired.incrementAndGet());
        draft(0).postEvery(clock, 1);

        clock.advance(600_000, small);

        assertThat(fired).hasValue(600_000);
    }

    @Test
    void timerOfNoTicksThatATimersHandlerSchedulesWaitsForTheNextAdvance() {
        noteWhen(game, time);
        game.subscribe(Ping.TOPIC, m -> draft(m.get(Ping.N) + 1).postAfter(time, 0));
        draft(0).postAfter(time, 3);

        time.advance(10, game);
        time.advance(10, game);

        assertThat(heard).containsExactly("0 at 3", "1 at 10");
    }

    @Test
    void repeatingTimerThatStartsAtOnceWaitsForTheNextAdvanceToo() {
        noteWhen(game, time);
        game.subscribe(Pong.TOPIC, m -> draft(1).postEvery(time, 0, 100));
        bus.begin(Pong.TOPIC).postAfter(time, 10);

        time.advance(10, game);
        assertThat(heard).isEmpty();
        time.advance(100, game);

        assertThat(heard).containsExactly("1 at 10", "1 at 110");
    }

    @Test
    void ticksAreOwedAfterADrainThrows() {
        use(Bus.builder());
        Inbox inbox = bus.openInbox("game");
        Timeline clock = bus.newTimeline();
        noteWhen(inbox, clock);
        inbox.subscribe(Pong.TOPIC, throwing(new IOException("broken")));
        bus.begin(Pong.TOPIC).postAfter(clock, 2);
        draft(1).postAfter(clock, 6);

        assertThatThrownBy(() -> clock.advance(10, inbox)).isInstanceOf(HandlerException.class);
        assertThat(clock.now()).isEqualTo(2);
        clock.advance(0, inbox);

        assertThat(heard).containsExactly("1 at 6");
        assertThat(clock.now()).isEqualTo(10);
    }

    @Test
    void otherInboxesAndWorkersGetTheTimersToo() throws Exception {
        Inbox other = bus.openInbox("other");
        List<Integer> byInbox = Ping.heardBy(other);
        List<Integer> byWorker = Ping.heardBy(bus.inbox("ai").after(game).start());
        draft(1).retain().postEvery(time, 2);

        time.advance(5, game);
        settle(other);

        assertThat(byInbox).containsExactly(1, 1).isEqualTo(byWorker);
        assertThat(bus.retained(Ping.TOPIC)).hasSize(1);
    }

    @Test
    void mistakesAreRefusedAndChangeNothing() {
        Inbox foreign = bus(8).openInbox("foreign");
        game.subscribe(Ping.TOPIC, m -> assertMisuse(() -> time.advance(1, game), "game"));
        ping(0);

        assertBadArgument(() -> time.advance(-1, game), "-1");
        assertBadArgument(() -> time.advance(1, foreign), "another bus");
        assertNullRefused(() -> time.advance(1, null));
        assertBadArgument(() -> draft(0).postEvery(time, -1, 5), "-1");
        assertBadArgument(() -> draft(0).postEvery(time, 5, 0), "period");
        assertThat(game.drain()).isEqualTo(1);

        time.advance(0);
        assertThat(time.now()).isZero();
        assertThat(time.pending()).isZero();
    }

    @Test
    @Tag(Generation.IRRELEVANT)
    void jumpOverCountlessPeriodsIsRefusedAtTheLimit() {
        game.close();
        draft(0).postEvery(time, 1);

        assertThatThrownBy(() -> time.advance(Long.MAX_VALUE / 2, game))
                .isInstanceOf(BusFullException.class)
                .hasMessageContainingAll("16777216", "fewer ticks");
    }

    @Test
    void timersAreListedInTheOrderScheduled() {
        long late = draft(1).to(7).postAfter(time, 50);
        long cancelled = draft(2).postAfter(time, 20);
        long repeating = draft(3).postEvery(time, 4, 10);
        time.cancel(cancelled);
        long newest = draft(4).postAfter(time, 6);
        time.advance(5, game);

        List<Timeline.Pending> timers = time.timers();
        time.advance(100, game);

        assertThat(timers)
                .map(t -> List.of(t.id(), (long) t.message().as(Ping.TOPIC).get(Ping.N), t.remaining(), t.period()))
                .containsExactly(
                        List.of(late, 1L, 45L, 0L), List.of(repeating, 3L, 9L, 10L), List.of(newest, 4L, 1L, 0L));
        assertThat(timers.get(0).message().target()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void schedulingTheListAgainFiresTheSameMessagesInTheSameOrder(int seed) {
        Random random = new Random(seed);
        for (int n = 0; n < 200; n++) {
            long id = random.nextBoolean()
                    ? draft(n).postAfter(time, random.nextInt(40))
                    : draft(n).postEvery(time, random.nextInt(10), 1 + random.nextInt(6));
            if (n % 7 == 0) {
                time.cancel(id);
            }
            time.advance(random.nextInt(8) / 7, game);
        }
        Timeline restored = bus.newTimeline();
        for (Timeline.Pending timer : time.timers()) {
            Draft<?> copy = bus.beginCopy(timer.message());
            if (timer.period() == 0) {
                copy.postAfter(restored, timer.remaining());
            } else {
                copy.postEvery(restored, timer.remaining(), timer.period());
            }
        }
        List<Integer> fired = Ping.heardBy(game);

        time.advance(50, game);
        List<Integer> original = List.copyOf(fired);
        fired.clear();
        restored.advance(50, game);

        assertThat(fired).hasSizeGreaterThan(500).isEqualTo(original);
    }
}
