package io.tickbus.internal.state;

import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Waits.assertCollected;
import static io.tickbus.harness.Waits.await;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.tickbus.Batch;
import io.tickbus.BusClosedException;
import io.tickbus.Handler;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Everything;
import io.tickbus.harness.Generation;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import io.tickbus.harness.Way;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RetainedValuesTest extends BusFixture {
    private static final int MOST_KEYS = 1 << 20;

    private void retain(int number) {
        draft(number).retain().post();
    }

    private void retain(int number, long target) {
        draft(number).to(target).retain().post();
    }

    private List<Integer> retained() {
        return bus.retained(Ping.TOPIC).stream().map(m -> m.get(Ping.N)).toList();
    }

    @OnInboxAndWorker
    void lastValueOfEachTargetComesOldestFirstAndThenTheLiveOnes(Kind kind) {
        retain(1, 10);
        retain(2, 0);
        retain(3);
        retain(4, 10);
        draft(5).to(0).post();
        Recipient late = open(kind);

        late.scope().subscribeRetained(Ping.TOPIC, this::noteNumber);
        ping(6);
        late.deliver();

        assertThat(heard).containsExactly(2, 3, 4, 6);
    }

    @OnInboxAndWorker
    void subscriptionToATargetGetsOnlyItsValueAndAPlainOneGetsNone(Kind kind) {
        retain(1, 10);
        retain(2, 20);
        retain(3);
        Recipient late = open(kind);

        late.scope().subscribe(Ping.TOPIC, note("plain"));
        late.scope().subscribeAll(noteAny("all"));
        late.scope().subscribeUnheard(noteAny("unheard"));
        late.scope().subscribeRetained(Ping.TOPIC, 20, this::noteNumber);
        late.deliver();

        assertThat(heard).containsExactly(2);
    }

    @Test
    void parkedWorkerWakesToGetTheValueOnItsOwnThread() {
        Threads threads = new Threads();
        use(builder().threadFactory(threads));
        retain(1);
        Worker worker = bus.startWorker("hud");
        threads.awaitAll(Thread.State.WAITING);

        worker.subscribeRetained(Ping.TOPIC, m -> heard.add(Thread.currentThread()));

        await("the value arrives", () -> !heard.isEmpty());
        assertThat(heard).isEqualTo(threads.all());
    }

    @OnInboxAndWorker
    void inboxThatIsBehindNeverGoesBackwards(Kind kind) {
        Recipient slow = open(kind);
        retain(1);
        slow.deliver();
        slow.hold();
        retain(2);
        retain(3);
        assertThat(retained()).containsExactly(3);

        slow.scope().subscribeRetained(Ping.TOPIC, this::noteNumber);
        slow.deliver();

        assertThat(heard).containsExactly(1, 2, 3);
    }

    @Test
    void onlyInboxThatIsManyLapsBehindNeverGoesBackwards() {
        use(builder(4).maxCapacity(64));
        retain(0);
        Inbox menu = bus.inbox("menu").only(Ping.TOPIC).open();
        for (int n = 1; n < 10; n++) {
            retain(n);
            IntStream.range(0, 100).forEach(i -> bus.post(Pong.TOPIC));
        }
        menu.drain(3);

        menu.subscribeRetained(Ping.TOPIC, this::noteNumber);
        menu.drain();

        assertThat(heard).isEqualTo(Ping.range(3, 10));
    }

    @OnInboxAndWorker
    void subscriptionMadeByAValuesHandlerGetsThatValueOnce(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, 1, m -> game.scope().subscribeRetained(Ping.TOPIC, this::noteNumber));
        game.hold();
        retain(1, 1);
        retain(2, 2);

        game.deliver();

        assertThat(heard).containsExactly(1, 2);
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void everyWayOfPostingRetainsEveryField(Way way) throws Exception {
        way.post(
                bus,
                publisher -> Everything.fill(publisher.begin(Everything.TOPIC)).retain());
        pings(1000);

        assertThat(bus.retained(Everything.TOPIC)).map(Everything::read).containsExactly(Everything.FILLED);
        way.post(bus, publisher -> publisher.begin(Everything.TOPIC).retain());
        assertThat(bus.retained(Everything.TOPIC)).map(Everything::read).containsExactly(Everything.unset());
    }

    @Test
    void valueCountsOnlyOnceItIsPosted() {
        useFixedRing(2);
        openUndrained("slow");
        Ping.draft(bus.newBatch(2), 1).retain().post();
        draft(2).retain().postAfter(bus.newTimeline(), 1);
        pings(2);

        assertThat(draft(3).retain().tryPost()).isFalse();

        assertThat(retained()).isEmpty();
    }

    @Test
    void markDoesNotStayOnTheNextDraftButOnACopy() {
        retain(1);
        ping(2);
        Message<Ping> value = bus.retained(Ping.TOPIC).get(0);
        assertThat(retained()).containsExactly(1);

        bus.beginCopy(value).set(Ping.N, 3).post();

        assertThat(retained()).containsExactly(3);
        assertThat(value.get(Ping.N)).as("the copy").isEqualTo(1);
    }

    @OnInboxAndWorker
    void forgetTakesItsPlaceInTheOrderAndNoHandlerSeesIt(Kind kind) {
        retain(1, 10);
        retain(2, 20);
        Recipient before = kind.open(bus, "before");
        before.hold();
        bus.forget(Ping.TOPIC, 10);
        Recipient after = kind.open(bus, "after");

        before.scope().subscribeAll(noteAny("all"));
        before.scope().subscribeRetained(Ping.TOPIC, this::noteNumber);
        before.deliver();
        after.scope().subscribeRetained(Ping.TOPIC, this::noteNumber);
        after.deliver();

        assertThat(heard).containsExactly(1, 2, 2);
    }

    @Test
    void forgettingATopicDropsAllItsTargetsAndNothingElse() {
        retain(1, 10);
        retain(2);
        Pong.draft(bus, 3).retain().post();

        bus.forget(Ping.TOPIC);
        bus.forget(Chat.TOPIC);
        retain(4, 20);

        assertThat(retained()).containsExactly(4);
        assertThat(bus.retained(Pong.TOPIC)).hasSize(1);
    }

    @Test
    void replacedAndForgottenValuesLetGoOfTheirObjects() {
        Inbox game = bus.openInbox("game");
        WeakReference<Object> replaced = retainCargo(1);
        WeakReference<Object> forgotten = retainCargo(2);
        WeakReference<Object> current = retainCargo(1);
        bus.forget(Ping.TOPIC, 2);
        assertThat(retained()).hasSize(1);

        game.drain();

        assertCollected(Map.of("replaced", replaced, "forgotten", forgotten));
        assertThat(bus.retained(Ping.TOPIC).get(0).get(Ping.CARGO)).isNotNull().isSameAs(current.get());
    }

    @Test
    void busWithNoInboxLetsGoOfThemToo() {
        WeakReference<Object> replaced = retainCargo(1);
        WeakReference<Object> forgotten = retainCargo(2);

        retain(0, 1);
        assertCollected(Map.of("replaced", replaced));
        bus.forget(Ping.TOPIC, 2);
        assertCollected(Map.of("forgotten", forgotten));
    }

    private WeakReference<Object> retainCargo(long target) {
        Object cargo = new Object();
        draft(0).to(target).set(Ping.CARGO, cargo).retain().post();
        return new WeakReference<>(cargo);
    }

    @OnInboxAndWorker
    void pausedScopeGetsItsValuesAfterTheResumeAndBeforeWhatItKept(Kind kind) {
        retain(1);
        Recipient game = open(kind);
        Scope hud = game.scope().newScope();
        hud.pause();
        hud.subscribeRetained(Ping.TOPIC, this::noteNumber);
        retain(2);
        game.deliver();
        assertThat(heard).isEmpty();

        hud.resume();
        game.deliver();

        assertThat(heard).containsExactly(1, 2);
    }

    @Test
    void catchingUpCountsAgainstALimitAndGoesOnPastAFailure() {
        IntStream.range(0, 5).forEach(n -> retain(n, n));
        Inbox game = bus.openInbox("game");
        Handler<Ping> handler = m -> heard.add(12 / m.get(Ping.N));
        game.subscribeRetained(Ping.TOPIC, handler);

        assertThat(game.drain(2)).isEqualTo(2);
        assertThat(game.drain()).isEqualTo(3);

        assertThat(heard).containsExactly(12, 6, 4, 3);
        assertThat(takeFailures()).map(HandlerException::handler).containsExactly(handler);
    }

    @Test
    void drainWithNoTimeDeliversOneValueAndCopiesNoOthers() {
        IntStream.range(0, 10_000).forEach(n -> retain(n, n));
        Inbox game = bus.openInbox("game");
        game.subscribeRetained(Ping.TOPIC, 0, this::noteNumber);
        game.drain();
        IntStream.range(1, 10_000).forEach(n -> game.subscribeRetained(Ping.TOPIC, n, this::noteNumber));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        long before = threads.getCurrentThreadAllocatedBytes();
        int taken = game.drainFor(0, SECONDS);
        long bytes = threads.getCurrentThreadAllocatedBytes() - before;

        assertThat(taken).isEqualTo(1);
        assertThat(bytes).as("far less than a copy for each").isLessThan(100_000);
        game.drain();
        assertThat(heard).isEqualTo(upTo(10_000));
    }

    @Test
    void valuesCanBeReadButNotForgottenOnceTheBusHasClosed() {
        retain(1);

        bus.close();

        assertThatThrownBy(() -> bus.forget(Ping.TOPIC)).isInstanceOf(BusClosedException.class);
        assertThat(retained()).containsExactly(1);
    }

    @Test
    @Tag(Generation.IRRELEVANT)
    void keyPastTheLimitIsRefusedWhileValuesCanStillBeReplacedAndForgotten() {
        use(builder());
        for (int key = 0; key < MOST_KEYS; key++) {
            retain(0, key);
        }

        assertMisuse(() -> retain(0, -1), "1048576", "forget");
        assertMisuse(() -> Pong.draft(bus, 0).retain().post(), "1048576");
        Batch batch = bus.newBatch(2);
        assertMisuse(
                () -> {
                    Pong.draft(batch, 0).retain().post();
                    batch.flush();
                },
                "1048576");
        retain(1, 5);
        ping(2);
        bus.forget(Ping.TOPIC, 6);
        retain(3, -1);

        Inbox game = bus.openInbox("game");
        LongStream.of(5, 6, -1).forEach(key -> game.subscribeRetained(Ping.TOPIC, key, this::noteNumber));
        game.drain();
        assertThat(heard).containsExactly(1, 3);
    }
}
