package io.tickbus.internal.timer;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.BusFullException;
import io.tickbus.Inbox;
import io.tickbus.Timeline;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Everything;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimelineTest extends BusFixture {
    private Inbox inbox;
    private Timeline timeline;

    @BeforeEach
    void openInboxAndTimeline() {
        inbox = openListening("game");
        timeline = bus.newTimeline();
    }

    /** Advances, drains and returns what that delivered. */
    private List<Object> after(long ticks) {
        timeline.advance(ticks);
        return drained();
    }

    private List<Object> drained() {
        heard.clear();
        inbox.drain();
        return List.copyOf(heard);
    }

    @Test
    void timerFiresOnceWhenTheGameHasGivenItsTicks() {
        assertThat(timeline.now()).isZero();
        timeline.advance(100);
        long timer = draft(1).postAfter(timeline, 3);

        assertThat(after(2)).isEmpty();
        assertThat(timeline.now()).isEqualTo(102);
        assertThat(timeline.remaining(timer)).isOne();
        assertThat(timeline.pending()).isOne();
        assertThat(after(1)).containsExactly(1);
        assertThat(timeline.remaining(timer)).isEqualTo(-1);
        assertThat(timeline.pending()).isZero();
        assertThat(after(100)).isEmpty();
    }

    @Test
    void timerCarriesTheWholeMessageEachTime() {
        inbox.subscribe(Everything.TOPIC, 7, m -> heard.add(Everything.read(m)));
        inbox.subscribe(Chat.TOPIC, m -> heard.add(m.value()));
        Everything.fill(bus.begin(Everything.TOPIC)).to(7).postEvery(timeline, 1);
        bus.begin(Chat.TOPIC).value(new Chat("gg")).postAfter(timeline, 1);

        assertThat(after(2)).containsExactly(Everything.FILLED, new Chat("gg"), Everything.FILLED);
    }

    @Test
    void delayOfZeroFiresAtTheNextAdvance() {
        long timer = draft(1).postAfter(timeline, 0);

        assertThat(drained()).isEmpty();
        assertThat(timeline.remaining(timer)).isZero();
        assertThat(after(0)).containsExactly(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 100_000})
    void timersFireByDeadlineAndEqualDeadlinesInTheOrderScheduled(int span) {
        record Scheduled(int n, long id, int deadline) {}
        Random random = new Random(3);
        List<Scheduled> timers = new ArrayList<>();
        for (int n = 0; n < 1_000; n++) {
            int deadline = random.nextInt(span);
            timers.add(new Scheduled(n, draft(n).postAfter(timeline, deadline), deadline));
            if (random.nextInt(3) == 0) {
                assertThat(timeline.cancel(
                                timers.remove(random.nextInt(timers.size())).id()))
                        .isTrue();
            }
        }
        timers.sort(Comparator.comparingInt(Scheduled::deadline));

        assertThat(timers).allMatch(timer -> timeline.remaining(timer.id()) == timer.deadline());
        assertThat(after(span)).isEqualTo(timers.stream().map(Scheduled::n).toList());
    }

    @Test
    void jumpCostsByTheTimersDueNotByTheTicks() {
        draft(2).postAfter(timeline, Long.MAX_VALUE);
        draft(1).postAfter(timeline, Long.MAX_VALUE / 2);

        assertThat(after(Long.MAX_VALUE)).containsExactly(1, 2);
    }

    @Test
    void postEveryFiresOnceForEachPeriodThatHasPassedWithoutDrift() {
        long timer = draft(3).postEvery(timeline, 3);
        draft(7).postAfter(timeline, 7);

        assertThat(after(2)).isEmpty();
        assertThat(after(8)).containsExactly(3, 3, 7, 3);
        assertThat(timeline.remaining(timer)).isEqualTo(2);
        assertThat(after(2)).containsExactly(3);
        assertThat(timeline.cancel(timer)).isTrue();
        assertThat(after(100)).isEmpty();
    }

    @Test
    void repeatingTimerEndsWhenItsNextDeadlineWouldOverflow() {
        draft(1).postEvery(timeline, Long.MAX_VALUE / 2 + 1);

        assertThat(after(Long.MAX_VALUE)).containsExactly(1);
        assertThat(after(0)).isEmpty();
    }

    @Test
    void eachTimelineKeepsItsOwnTime() {
        Timeline paused = bus.newTimeline();
        long waiting = draft(1).postAfter(paused, 1);
        draft(2).postAfter(timeline, 1);

        assertThat(after(5)).containsExactly(2);
        assertThat(paused.now()).isZero();
        assertThat(paused.remaining(waiting)).isOne();
    }

    @Test
    void advanceOnAFullBusThrowsWithNowMovedAndTheNextOneResumes() {
        useFixedRing(4);
        openInboxAndTimeline();
        List<Long> timers =
                upTo(6).stream().map(n -> draft(n).postAfter(timeline, n)).toList();

        assertThatThrownBy(() -> timeline.advance(10)).isInstanceOf(BusFullException.class);

        assertThat(timeline.now()).isEqualTo(10);
        assertThat(timeline.pending()).isEqualTo(2);
        assertThat(timeline.remaining(timers.get(4))).as("overdue, not stale").isZero();
        assertThat(drained()).isEqualTo(upTo(4));
        assertThat(after(0)).containsExactly(4, 5);
    }

    @Test
    void periodOfOneWithAnEnormousJumpEndsInBusFullException() {
        use(builder().capacity(4).maxCapacity(16));
        openInboxAndTimeline();
        draft(1).postEvery(timeline, 1);

        assertThatThrownBy(() -> timeline.advance(Long.MAX_VALUE / 2)).isInstanceOf(BusFullException.class);

        assertThat(drained()).hasSizeBetween(16, 32);
    }

    @Test
    void enormousJumpEndsAlsoWhenNoInboxHoldsTheRingBack() {
        use(builder().capacity(4).maxCapacity(16));
        Timeline unheard = bus.newTimeline();
        draft(1).postEvery(unheard, 1);

        Background<Boolean> jump = Background.run(() -> unheard.advance(Long.MAX_VALUE / 2));

        assertThatThrownBy(jump::join).isInstanceOf(BusFullException.class);
    }

    @Test
    void limitOnCatchingUpDoesNotCountTimersThatAreMerelyMany() {
        use(builder());
        Timeline unheard = bus.newTimeline();
        int many = (1 << 19) + 1;
        for (int i = 0; i < many; i++) {
            draft(i).postAfter(unheard, 1);
        }
        unheard.advance(1);
        for (int i = 0; i < many; i++) {
            draft(i).postEvery(unheard, 1);
        }
        unheard.advance(1);

        assertThat(bus.stats().posted()).isEqualTo(2L * many);
    }

    @Test
    void staleTimerIdCancelsNothingEvenAfterItsPlaceIsReused() {
        List<Long> stale = new ArrayList<>(List.of(0L, -1L, Long.MAX_VALUE, Long.MIN_VALUE));
        for (int n = 0; n < 20; n++) {
            long timer = draft(n).postAfter(timeline, 1);
            assertThat(timer).isNotIn(stale);
            assertThat(stale).noneMatch(timeline::cancel).allMatch(id -> timeline.remaining(id) == -1);
            if (n % 2 == 0) {
                assertThat(timeline.cancel(timer)).isTrue();
            } else {
                assertThat(after(1)).containsExactly(n);
            }
            assertThat(timeline.cancel(timer)).isFalse();
            stale.add(timer);
        }
    }

    @Test
    void noCancelRecallsAMessageAlreadyPosted() {
        long timer = draft(1).to(7).postAfter(timeline, 1);
        timeline.advance(1);

        assertThat(timeline.cancel(timer)).isFalse();
        assertThat(timeline.cancelTarget(7)).isZero();
        timeline.close();

        assertThat(drained()).containsExactly(1);
    }

    @ParameterizedTest
    @ValueSource(longs = {7, 0, -1, Long.MIN_VALUE})
    void cancelTargetCancelsAndCountsThatTargetsPendingTimers(long target) {
        List<Long> timers = upTo(6).stream()
                .map(n -> draft(-1).to(target).postAfter(timeline, 5))
                .toList();
        draft(0).to(target).postAfter(timeline, 0);
        draft(-1).to(target).postEvery(timeline, 2);
        draft(1).postAfter(timeline, 5);
        draft(2).to(8).postAfter(timeline, 5);
        List.of(0, 5, 3, 2).forEach(n -> timeline.cancel(timers.get(n)));
        assertThat(after(0)).containsExactly(0);

        assertThat(timeline.cancelTarget(target)).isEqualTo(3);

        assertThat(timeline.cancelTarget(target)).isZero();
        draft(3).to(target).postAfter(timeline, 5);
        assertThat(after(10)).containsExactly(1, 2, 3);
    }

    @Test
    void closingATimelineCancelsItsTimers() {
        long timer = draft(1).to(7).postEvery(timeline, 1);

        timeline.close();
        timeline.close();

        assertThat(timeline.pending()).isZero();
        assertThat(timeline.remaining(timer)).isEqualTo(-1);
        assertThat(timeline.cancel(timer)).isFalse();
        assertThat(timeline.cancelTarget(7)).isZero();
        assertMisuse(() -> timeline.advance(1), "closed");
        assertMisuse(() -> draft(1).postAfter(timeline, 1), "closed");
        assertMisuse(() -> draft(1).postEvery(timeline, 1), "closed");
        assertThat(drained()).isEmpty();
    }

    @Test
    void negativeAndOverflowingTimesAreRefusedAndChangeNothing() {
        String max = String.valueOf(Long.MAX_VALUE);
        timeline.advance(1);

        assertBadArgument(() -> timeline.advance(-5), "-5");
        assertBadArgument(() -> timeline.advance(Long.MAX_VALUE), max);
        assertBadArgument(() -> draft(1).postAfter(timeline, -5), "-5");
        assertBadArgument(() -> draft(1).postAfter(timeline, Long.MAX_VALUE), max);
        assertBadArgument(() -> draft(1).postEvery(timeline, 0), "0");
        assertBadArgument(() -> draft(1).postEvery(timeline, -5), "-5");
        assertBadArgument(() -> draft(1).postEvery(timeline, Long.MAX_VALUE), max);

        assertThat(timeline.now()).isOne();
        assertThat(timeline.pending()).isZero();
    }

    @Test
    void anotherBussTimelineIsRefused() {
        use(builder().capacity(4));

        assertBadArgument(() -> draft(1).postAfter(timeline, 1), "another bus");
        assertBadArgument(() -> draft(1).postEvery(timeline, 1), "another bus");
        assertThat(timeline.pending()).isZero();
    }

    @Test
    void anyThreadMayUseATimeline() throws Exception {
        List<Background<Boolean>> threads = upTo(3).stream()
                .map(thread -> Background.run(() -> upTo(500).forEach(n -> {
                    draft(thread * 500 + n).postAfter(timeline, n % 7);
                    timeline.advance(1);
                })))
                .toList();
        for (Background<Boolean> thread : threads) {
            thread.join();
        }

        assertThat(timeline.now()).isEqualTo(1_500);
        assertThat(after(7).stream().sorted().toList()).isEqualTo(upTo(1_500));
    }

    @Test
    void jumpOverManyPeriodsIsFineWhileTheBusHasRoom() {
        draft(1).postEvery(timeline, 1);

        assertThat(after(5_000)).hasSize(5_000);
    }

    @Test
    void anotherTimelinesIdCancelsNothing() {
        long foreign = draft(-1).postAfter(bus.newTimeline(), 1);
        draft(1).postAfter(timeline, 1);

        assertThat(timeline.remaining(foreign)).isEqualTo(-1);
        assertThat(timeline.cancel(foreign)).isFalse();
        assertThat(after(1)).containsExactly(1);
    }
}
