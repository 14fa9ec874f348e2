package io.tickbus.internal.inbox;

import static io.tickbus.harness.Refusals.assertBadArgument;
import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Waits.await;
import static io.tickbus.harness.Waits.spend;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DrainingTest extends BusFixture {
    @Test
    void drainDeliversOnTheCallingThreadWhicheverThatIs() throws Exception {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribeAll(m -> heard.add(Thread.currentThread()));

        ping(0);
        assertThat(heard).isEmpty();
        inbox.drain();
        ping(1);
        Background<Integer> other = Background.call(inbox::drain);

        assertThat(other.join()).isOne();
        assertThat(heard).containsExactly(Thread.currentThread(), other.thread());
        assertThat(inbox.name()).isEqualTo("game");
    }

    @Test
    void drainReturnsHowManyItTookWantedOrNot() {
        Inbox inbox = openListening("game");
        ping(0);
        bus.post(Pong.TOPIC);

        assertThat(inbox.drain()).isEqualTo(2);
        assertThat(inbox.drain()).isZero();
        assertThat(heard).containsExactly(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 8, 30})
    void drainTakesAllThatWasPostedAndThenAtMostCapacityNewerOnes(int posted) {
        use(builder().capacity(8));
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Ping.TOPIC, m -> bus.post(Pong.TOPIC));
        inbox.subscribe(Pong.TOPIC, m -> bus.post(Ping.TOPIC));
        pings(posted);

        assertThat(inbox.drain()).isEqualTo(posted + 8);
        assertThat(inbox.drain(Integer.MAX_VALUE)).isEqualTo(posted + 8);
        assertThat(inbox.drainFor(Long.MAX_VALUE, DAYS)).isEqualTo(posted + 8);
    }

    @Test
    void drainGoesOnWithFollowUpsUntilNoneWaits() {
        Inbox inbox = openListening("game");
        inbox.subscribe(Chat.TOPIC, m -> bus.post(Pong.TOPIC));
        inbox.subscribe(Pong.TOPIC, m -> pings(2));

        bus.post(Chat.TOPIC, new Chat("go"));

        assertThat(inbox.drain()).isEqualTo(4);
        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void drainWithALimitLeavesTheRestForTheNextCall() {
        use(builder().capacity(2));
        Inbox inbox = openListening("game");
        pings(7);

        assertThat(inbox.drain(0)).isZero();
        assertThat(inbox.drain(3)).isEqualTo(3);
        assertThat(heard).isEqualTo(upTo(3));
        assertThat(inbox.drain(100)).isEqualTo(4);
        assertThat(heard).isEqualTo(upTo(7));
    }

    @Test
    void drainForStopsWhenItsTimeIsUp() {
        Inbox inbox = openListening("game");
        inbox.subscribeAll(m -> spend(Duration.ofMillis(2)));
        pings(3);

        assertThat(inbox.drainFor(1, MILLISECONDS)).isOne();
        assertThat(inbox.drainFor(60, SECONDS)).isEqualTo(2);
        assertThat(heard).isEqualTo(upTo(3));
    }

    @Test
    void drainForTakesAtLeastOneReadyMessageAndDoesNotWaitForOne() {
        Inbox inbox = openListening("game");
        assertThat(inbox.drainFor(1, HOURS)).isZero();
        pings(3);

        assertThat(inbox.drainFor(0, NANOSECONDS)).isOne();
        assertThat(heard).containsExactly(0);
    }

    @Test
    void nestedDrainThrowsAndTheOuterGoesOn() {
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Ping.TOPIC, m -> {
            assertDrainsAreRefused(inbox);
            noteNumber(m);
        });
        inbox.afterDrain(() -> assertDrainsAreRefused(inbox));
        pings(2);

        assertThat(inbox.drain()).isEqualTo(2);
        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void overlappingDrainThrowsAndTheFirstGoesOn() throws Exception {
        Inbox inbox = bus.openInbox("game");
        Gate gate = newGate();
        inbox.subscribeAll(m -> gate.pass());
        pings(2);
        Background<Integer> first = Background.call(inbox::drain);
        gate.awaitArrival();

        assertDrainsAreRefused(inbox);
        gate.open();

        assertThat(first.join()).isEqualTo(2);
        assertThat(inbox.drain()).isZero();
    }

    private static void assertDrainsAreRefused(Inbox inbox) {
        assertMisuse(inbox::drain, "game");
        assertMisuse(() -> inbox.drain(1), "game");
        assertMisuse(() -> inbox.drainFor(1, SECONDS), "game");
    }

    @Test
    void handlerMayDrainAnotherInbox() {
        Inbox outer = bus.openInbox("outer");
        Inbox inner = openListening("inner");
        outer.subscribe(Ping.TOPIC, m -> {
            inner.drain();
            noteNumber(m);
        });
        pings(2);

        outer.drain();

        assertThat(heard).containsExactly(0, 1, 0, 1);
    }

    @Test
    void afterDrainRunsAfterEachDrainThatTookSomething() {
        Inbox inbox = openListening("game");
        Subscription hook = inbox.afterDrain(() -> heard.add("end"));

        inbox.drain();
        pings(3);
        inbox.drain(0);
        inbox.drain(2);
        inbox.drainFor(1, HOURS);
        bus.post(Pong.TOPIC);
        inbox.drain();
        inbox.drain();
        hook.close();
        ping(3);
        inbox.drain();

        assertThat(heard).containsExactly(0, 1, "end", 2, "end", "end", 3);
    }

    @OnInboxAndWorker
    void afterDrainHooksRunInTheOrderAddedUnlessClosed(Kind kind) {
        Recipient game = open(kind);
        Scope doomed = game.scope().newScope();
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);
        game.scope().afterDrain(() -> {
            heard.add("first");
            doomed.close();
        });
        doomed.afterDrain(() -> heard.add("closed"));
        game.scope().afterDrain(() -> heard.add("last"));

        ping(0);
        game.catchUp();

        await("the hooks have run", () -> heard.contains("last"));
        assertThat(heard).containsExactly(0, "first", "last");
    }

    @Test
    void postFromAfterDrainWaitsForTheNextDrain() {
        Inbox inbox = openListening("game");
        inbox.afterDrain(() -> ping(1));
        ping(0);

        assertThat(inbox.drain()).isOne();
        assertThat(inbox.drain()).isOne();
        assertThat(heard).containsExactly(0, 1);
    }

    @Test
    void closingAnInboxDropsItsBacklogAndFreesItsName() {
        useFixedRing(4);
        Inbox inbox = openListening("game");
        pings(4);

        inbox.close();
        Inbox successor = bus.openInbox("game");
        inbox.close();
        pings(4);

        assertThat(inbox.drain()).isZero();
        assertThat(inbox.drain(1)).isZero();
        assertThat(inbox.drainFor(1, SECONDS)).isZero();
        assertThat(heard).isEmpty();
        assertBadArgument(() -> bus.openInbox("game"), "game");
        assertThat(successor.drain()).isEqualTo(4);
    }

    @Test
    void inboxClosedByItsHandlerEndsTheDrain() {
        useFixedRing(4);
        Inbox inbox = openListening("game");
        inbox.subscribeAll(m -> inbox.close());
        pings(4);

        assertThat(inbox.drain()).isOne();

        pings(20);
        assertThat(heard).containsExactly(0);
    }
}
