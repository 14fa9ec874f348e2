package io.tickbus.internal.scope;

import static io.tickbus.harness.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Hook;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnEveryHook;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** No resource closes under a handler of the scope that owns it. */
class CloseUnderHandlerTest extends BusFixture {
    private final Gate gate = newGate();
    private final Gate later = newGate();

    private Recipient game;
    private Scope level;
    private Background<Integer> drain;

    @AfterEach
    void drainEndsWithoutAFailure() throws Exception {
        gate.open();
        later.open();
        if (drain != null) {
            drain.join();
        }
    }

    private void openLevelWithAFile(Kind kind) {
        game = open(kind);
        level = game.scope().newScope();
        level.own(this::closeFile);
    }

    private void closeFile() {
        heard.add("file closed");
    }

    private void work() {
        gate.pass();
        heard.add("handler returned");
    }

    /** Returns once the gate holds a handler, on a thread that is not the test's. */
    private void startHandling() {
        Hook.post(bus);
        if (game.scope() instanceof Inbox inbox) {
            drain = Background.call(inbox::drain);
        }
        gate.awaitArrival();
    }

    private void assertCloseWaits(Runnable close) throws Exception {
        Background<Boolean> closing = Background.run(close).blocked();
        assertThat(heard).isEmpty();
        gate.open();
        closing.join();
        assertThat(heard).containsExactly("handler returned", "file closed");
    }

    @OnEveryHook
    void closeFromAnotherThreadWaitsForTheHandler(Kind kind, Hook hook) throws Exception {
        openLevelWithAFile(kind);
        hook.subscribe(bus, level, this::work);
        startHandling();

        assertCloseWaits(level::close);
    }

    @OnInboxAndWorker
    void closingTheInboxItselfWaitsForAHandlerOfItsGrandchild(Kind kind) throws Exception {
        game = open(kind);
        game.scope().own(this::closeFile);
        Hook.TOPIC.subscribe(bus, game.scope().newScope().newScope(), this::work);
        startHandling();

        assertCloseWaits(game.scope()::close);
    }

    @OnInboxAndWorker
    void ownerOnAnotherInboxWaitsToo(Kind kind) throws Exception {
        game = open(kind);
        Scope owner = bus.openInbox("owner");
        level = owner.own(game.scope().newScope());
        level.own(this::closeFile);
        Hook.TOPIC.subscribe(bus, level, this::work);
        startHandling();

        assertCloseWaits(owner::close);
    }

    @OnInboxAndWorker
    void closeWaitsForAHandlerWhoseSubscriptionHasJustClosed(Kind kind) throws Exception {
        openLevelWithAFile(kind);
        AutoCloseable subscription = Hook.TOPIC.subscribe(bus, level, this::work);
        startHandling();
        subscription.close();

        assertCloseWaits(level::close);
    }

    @OnInboxAndWorker
    void parentsCloseWaitsForAHandlerOfAChildThatHasJustClosed(Kind kind) throws Exception {
        openLevelWithAFile(kind);
        Scope entity = level.newScope();
        Hook.TOPIC.subscribe(bus, entity, this::work);
        startHandling();
        entity.close();

        assertCloseWaits(level::close);
    }

    @Test
    void closeWaitsForADispatchedHandler() throws Exception {
        openLevelWithAFile(Kind.INBOX);
        Hook.TOPIC.subscribe(bus, level, this::work);
        Background<Boolean> asking = Background.call(() -> draft(0).dispatch((Inbox) game.scope()));
        gate.awaitArrival();

        assertCloseWaits(level::close);
        assertThat(asking.join()).isFalse();
    }

    @OnInboxAndWorker
    void closeWaitsForAHandlerThatIsCatchingUp(Kind kind) throws Exception {
        draft(0).retain().post();
        openLevelWithAFile(kind);
        level.subscribeRetained(Ping.TOPIC, m -> work());
        startHandling();

        assertCloseWaits(level::close);
    }

    @OnInboxAndWorker
    void ownersResourceWaitsForAHandlerOfAScopeThatItOwnsOnAnotherInbox(Kind kind) throws Exception {
        game = open(kind);
        level = bus.openInbox("owner").newScope();
        level.own(this::closeFile);
        Hook.TOPIC.subscribe(bus, level.own(game.scope().newScope()), this::work);
        startHandling();

        assertCloseWaits(level::close);
    }

    @OnInboxAndWorker
    void closeWaitsThroughAnInterruptAndLeavesItSet(Kind kind) throws Exception {
        openLevelWithAFile(kind);
        Hook.TOPIC.subscribe(bus, level, this::work);
        startHandling();

        assertCloseWaits(() -> {
            Thread.currentThread().interrupt();
            level.close();
            assertThat(Thread.interrupted()).isTrue();
        });
    }

    @OnInboxAndWorker
    void closeWaitsForThatHandlerAndNotForTheBacklog(Kind kind) throws Exception {
        openLevelWithAFile(kind);
        Hook.TOPIC.subscribe(bus, level, this::work);
        game.scope().subscribe(Pong.TOPIC, m -> later.pass());
        startHandling();
        bus.post(Pong.TOPIC);

        assertCloseWaits(level::close);
    }

    @OnInboxAndWorker
    void scopeWithNoResourceClosesAtOnce(Kind kind) throws Exception {
        use(builder().closeTimeout(Duration.ofHours(1)));
        game = open(kind);
        level = game.scope().newScope();
        Hook.TOPIC.subscribe(bus, level, this::work);
        startHandling();

        Background.run(level::close).join();

        assertThat(heard).isEmpty();
    }

    @OnInboxAndWorker
    void pastTheTimeoutTheResourceClosesWhenTheHandlerReturns(Kind kind) throws Exception {
        use(builder().closeTimeout(Duration.ofMillis(1)));
        openLevelWithAFile(kind);
        Hook.TOPIC.subscribe(bus, level, this::work);
        startHandling();

        level.close();

        assertClosesOnlyAfterTheHandler();
        ignoreTimeout(bus::close);
    }

    @OnInboxAndWorker
    void inboxClosedPastTheTimeoutClosesItsResourceWhenTheHandlerReturns(Kind kind) throws Exception {
        use(builder().closeTimeout(Duration.ofMillis(1)));
        game = open(kind);
        game.scope().own(this::closeFile);
        Hook.TOPIC.subscribe(bus, game.scope(), this::work);
        startHandling();

        ignoreTimeout(game.scope()::close);

        assertClosesOnlyAfterTheHandler();
    }

    private void assertClosesOnlyAfterTheHandler() {
        assertThat(heard).isEmpty();
        gate.open();
        await("the file is closed", () -> heard.size() == 2);
        assertThat(heard).containsExactly("handler returned", "file closed");
    }

    private static void ignoreTimeout(Runnable close) {
        try {
            close.run();
        } catch (IllegalStateException timeout) {
            assertThat(timeout).hasMessageContaining("closeTimeout");
        }
    }

    @OnInboxAndWorker
    void handlerThatClosesItsOwnScopeClosesTheResourceAtOnce(Kind kind) {
        use(builder().closeTimeout(Duration.ofHours(1)));
        openLevelWithAFile(kind);
        Hook.TOPIC.subscribe(bus, level, () -> {
            level.close();
            heard.add("close returned");
        });

        Hook.post(bus);
        game.deliver();

        assertThat(heard).containsExactly("file closed", "close returned");
    }

    @Test
    void workersThatCloseEachOthersScopesBothFinish() {
        use(builder().closeTimeout(Duration.ofMillis(5)));
        List<Scope> levels = List.of(
                bus.startWorker("left").newScope(), bus.startWorker("right").newScope());
        CyclicBarrier together = new CyclicBarrier(2);
        for (int side : List.of(0, 1)) {
            levels.get(side).own(() -> heard.add("closed " + side));
            levels.get(side).subscribe(Ping.TOPIC, m -> {
                together.await();
                levels.get(1 - side).close();
                heard.add("returned " + side);
            });
        }

        ping(0);
        await("both have finished", () -> heard.size() == 4);

        assertThat(heard).containsSubsequence("returned 0", "closed 0").containsSubsequence("returned 1", "closed 1");
        ignoreTimeout(bus::close);
    }

    @Test
    void closeThatRacesWithABusyWorkerNeverClosesUnderAHandler() {
        Worker worker = bus.startWorker("busy");
        AtomicBoolean stop = new AtomicBoolean();
        worker.newScope(-1).subscribe(Ping.TOPIC, m -> {
            if (!stop.get()) {
                ping(0);
            }
        });
        ping(0);

        try {
            for (int round = 0; round < 300; round++) {
                AtomicBoolean closed = new AtomicBoolean();
                AtomicInteger calls = new AtomicInteger();
                level = worker.newScope();
                level.own(() -> closed.set(true));
                level.subscribe(Ping.TOPIC, m -> {
                    calls.incrementAndGet();
                    for (int i = 0; i < 50; i++) {
                        assertThat(closed.get()).as("closed under its handler").isFalse();
                    }
                });
                await("the handler is busy", () -> calls.get() > 0);
                level.close();
                assertThat(closed).isTrue();
            }
        } finally {
            stop.set(true);
            Recipient.flush(worker);
        }
    }
}
