package io.tickbus.internal.ring;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickbus.Bus;
import io.tickbus.BusFullException;
import io.tickbus.Inbox;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FullRingTest extends BusFixture {
    @Test
    void defaultBusHas8192SlotsAndAcceptsABacklogOf262144() {
        try (Bus standard = Bus.create()) {
            bus = standard;
            Inbox inbox = bus.openInbox("game");
            assertThat(bus.stats().ringSize()).isEqualTo(8_192);

            int accepted = pingUntilFull();

            assertThat(accepted).isBetween(262_144, 2 * 262_144);
            assertThat(inbox.drain()).isEqualTo(accepted);
        }
    }

    @Test
    void tryPostReturnsFalseOnceTheBacklogHasReachedCapacity() {
        use(builder().capacity(4));
        Inbox inbox = openListening("game");
        upTo(4).forEach(n -> assertThat(draft(n).tryPost()).isTrue());

        assertThat(draft(-1).tryPost()).isFalse();
        inbox.drain(1);
        assertThat(draft(4).tryPost()).isTrue();
        assertThat(draft(-1).tryPost()).isFalse();
        inbox.drain();

        assertThat(heard).isEqualTo(upTo(5));
        assertThat(bus.stats().growths()).isZero();
    }

    @Test
    void tryPostComparesTheBacklogWithCapacityNotWithTheGrownRing() {
        use(builder().capacity(4));
        Inbox inbox = openListening("game");
        pings(5);
        assertThat(draft(-1).tryPost()).as("the backlog spans two rings").isFalse();
        pings(30);
        inbox.drain(32);

        assertThat(draft(0).tryPost()).isTrue();
        assertThat(draft(-1).tryPost()).isFalse();
    }

    @Test
    void backlogIsTheSlowestInboxsWhetherOrNotItWantsTheMessages() {
        use(builder().capacity(4));
        Inbox fast = openListening("fast");
        Inbox uninterested = bus.openInbox("uninterested");
        pings(4);
        fast.drain();

        assertThat(draft(4).tryPost()).isFalse();
        uninterested.drain();
        assertThat(draft(4).tryPost()).isTrue();
    }

    @Test
    void timedTryPostWaitsForRoom() throws Exception {
        use(builder().capacity(2));
        Inbox inbox = openListening("game");
        pings(2);
        Background<Boolean> loader =
                Background.call(() -> draft(2).tryPost(Long.MAX_VALUE, DAYS)).blocked();

        inbox.drain(1);

        assertThat(loader.join()).isTrue();
        inbox.drain();
        assertThat(heard).isEqualTo(upTo(3));
        assertThat(bus.stats().growths()).isZero();
    }

    @Test
    void timedTryPostSleepsBeforeItGivesUp() throws Exception {
        use(builder().capacity(2));
        Inbox inbox = openListening("game");
        pings(2);
        LongSupplier naps = () -> Threads.napsOf(Thread.currentThread());

        // A thread that is descheduled for the whole timeout never gets to sleep, so it has several tries.
        boolean slept = false;
        for (int tries = 0; tries < 100 && !slept; tries++) {
            long before = naps.getAsLong();
            assertThat(draft(-1).tryPost(10, MILLISECONDS)).isFalse();
            slept = naps.getAsLong() > before;
        }

        assertThat(slept).isTrue();
        assertThat(inbox.drain()).isEqualTo(2);
    }

    @Test
    void postDoublesAFullRingWhichStaysThatSize() {
        use(builder().capacity(4));
        Inbox inbox = openListening("game");

        pings(4);
        assertThat(bus.stats().ringSize()).isEqualTo(4);
        ping(4);
        assertThat(bus.stats().ringSize()).isEqualTo(8);
        inbox.drain();
        assertThat(heard).isEqualTo(upTo(5));

        for (int frame = 0; frame < 5; frame++) {
            pings(8);
            assertThat(inbox.drain()).isEqualTo(8);
        }
        assertThat(bus.stats().ringSize()).isEqualTo(8);
        assertThat(bus.stats().growths()).isOne();
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 2", "1, 64", "4, 8", "8, 64"})
    void postAcceptsAtLeastMaxCapacityAndAtMostTwiceThat(int capacity, int maxCapacity) {
        use(builder().capacity(capacity).maxCapacity(maxCapacity));
        Inbox inbox = openListening("game");

        for (int round = 0; round < 3; round++) {
            int accepted = pingUntilFull();
            heard.clear();
            inbox.drain();

            assertThat(accepted).isBetween(maxCapacity, 2 * maxCapacity);
            assertThat(heard).isEqualTo(upTo(accepted));
        }
    }

    @Test
    void maxCapacityEqualToCapacityGivesAFixedRing() {
        useFixedRing(8);
        openListening("game");

        assertThat(pingUntilFull()).isEqualTo(8);
        assertThat(bus.stats().ringSize()).isEqualTo(8);
        assertThat(bus.stats().growths()).isZero();
    }

    @Test
    void fullBusNamesTheSlowestInboxItsBacklogAndTheRemedies() {
        useFixedRing(32);
        Inbox before = bus.openInbox("before");
        Inbox forgotten = bus.openInbox("forgotten");
        Inbox after = bus.openInbox("after");
        pings(32);
        before.drain(1);
        after.drain();

        assertThatThrownBy(() -> ping(0))
                .isInstanceOf(BusFullException.class)
                .hasMessageContainingAll("forgotten", "32", "rain", "maxCapacity", "tryPost")
                .hasMessageNotContainingAny("\"before", "\"after");

        forgotten.close();
        ping(0);
        assertThat(after.drain()).isOne();
    }

    @Test
    void stalledWorkerLosesNothingAndTheOtherInboxesKeepReceiving() {
        use(builder().capacity(4));
        Gate gate = newGate();
        Worker worker = startStalled("stalled", gate);
        Inbox other = bus.openInbox("other");

        for (int n = 1; n < 100; n++) {
            ping(n);
            assertThat(other.drain()).isOne();
        }
        gate.open();
        Recipient.flush(worker);

        assertThat(heard).isEqualTo(upTo(100));
    }

    @OnInboxAndWorker
    void handlerThatPostsABurstNeitherHangsNorLosesAnything(Kind kind) {
        use(builder().capacity(2));
        Recipient game = open(kind);
        game.scope().subscribe(Pong.TOPIC, m -> {
            pings(100);
            assertThat(m.get(Pong.N)).isEqualTo(42);
        });
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);

        bus.begin(Pong.TOPIC).set(Pong.N, 42).post();
        game.catchUp();

        assertThat(heard).isEqualTo(upTo(100));
    }

    @OnInboxAndWorker
    void chainOfFollowUpsDoesNotFillTheRing(Kind kind) {
        useFixedRing(2);
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, m -> {
            noteNumber(m);
            if (m.get(Ping.N) < 49) {
                ping(m.get(Ping.N) + 1);
            }
        });

        ping(0);
        game.catchUp();

        assertThat(heard).isEqualTo(upTo(50));
    }

    @Test
    void inboxOpenedAfterGrowthStartsAtTheEndWhileAnotherIsRingsBehind() {
        use(builder().capacity(2));
        Inbox behind = bus.openInbox("behind");
        pings(20);
        Inbox late = openListening("late");

        pings(20);

        assertThat(late.drain()).isEqualTo(20);
        assertThat(heard).isEqualTo(upTo(20));
        assertThat(behind.drain()).isEqualTo(40);
    }

    @Test
    void maxCapacityDefaultsToACapacityThatIsLarger() {
        use(builder().capacity(1 << 19));
        openUndrained("game");

        assertThat(pingUntilFull()).isEqualTo(1 << 19);
    }

    @Test
    void backlogInTheRefusalLeavesOutWhatTheInboxHasTaken() {
        useFixedRing(8);
        Inbox inbox = openListening("game");
        pings(5);
        inbox.drain();
        pings(8);

        assertThatThrownBy(() -> ping(8)).hasMessageContaining("has a backlog of 8;");
    }
}
