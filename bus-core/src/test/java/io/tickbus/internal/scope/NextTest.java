package io.tickbus.internal.scope;

import static io.tickbus.harness.Refusals.assertMisuse;
import static io.tickbus.harness.Waits.assertCollected;
import static io.tickbus.harness.Waits.await;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class NextTest extends BusFixture {
    @OnInboxAndWorker
    void completesOnceWithACopyThatStaysValid(Kind kind) {
        Recipient game = open(kind);
        CompletableFuture<Message<Ping>> any = game.scope().next(Ping.TOPIC);
        CompletableFuture<Message<Ping>> mine = game.scope().next(Ping.TOPIC, 7);
        draft(1).to(8).post();
        draft(2).to(7).post();
        draft(3).to(7).post();

        game.deliver();

        assertThat(any).isCompletedWithValueMatching(m -> m.get(Ping.N) == 1);
        assertThat(mine).isCompletedWithValueMatching(m -> m.get(Ping.N) == 2);
        assertThat(bus.hasSubscribers(Ping.TOPIC)).isFalse();
    }

    @Test
    void completesOnTheInboxsThread() throws Exception {
        Threads threads = new Threads();
        use(builder().threadFactory(threads));
        Worker worker = bus.startWorker("ai");
        CompletableFuture<Thread> where = worker.next(Ping.TOPIC).thenApply(m -> Thread.currentThread());

        ping(0);
        Recipient.flush(worker);

        assertThat(where).isCompletedWithValue(threads.all().get(0));
    }

    @Test
    void eachRequestGetsItsOwnReply() throws Exception {
        Inbox game = bus.openInbox("game");
        bus.startWorker("server")
                .subscribe(
                        Ping.TOPIC,
                        m -> Pong.draft(bus, 2 * m.get(Ping.N)).to(m.target()).post());
        List<CompletableFuture<Message<Pong>>> replies = new ArrayList<>();

        for (int id = 0; id < 100; id++) {
            replies.add(game.next(Pong.TOPIC, id));
            draft(id).to(id).post();
        }
        settle(game);

        assertThat(replies).map(reply -> reply.getNow(null).get(Pong.N) / 2).isEqualTo(upTo(100));
    }

    @OnInboxAndWorker
    void futureThatIsAskedForInACallbackGetsTheMessageAfter(Kind kind) {
        Recipient game = open(kind);
        CompletableFuture<Message<Ping>> second =
                game.scope().next(Ping.TOPIC).thenCompose(first -> game.scope().next(Ping.TOPIC));
        pings(3);

        game.deliver();

        assertThat(second).isCompletedWithValueMatching(m -> m.get(Ping.N) == 1);
    }

    @OnInboxAndWorker
    void isCancelledWhenItsScopeOrOneAboveCloses(Kind kind) {
        Recipient game = open(kind);
        Scope level = game.scope().newScope();
        CompletableFuture<Message<Ping>> inLevel = level.newScope().next(Ping.TOPIC, 7);
        CompletableFuture<Message<Ping>> inRoot = game.scope().next(Ping.TOPIC);

        level.close();
        assertThat(inLevel).isCancelled();
        assertThat(inRoot).isNotDone();
        game.scope().close();

        assertThat(inRoot).isCancelled();
        assertMisuse(() -> heard.add(level.next(Ping.TOPIC)), "closed");
    }

    @Test
    void workersFutureIsCancelledWhenTheBusCloses() {
        CompletableFuture<Message<Ping>> next = bus.startWorker("ai").next(Ping.TOPIC);

        bus.close();

        assertThat(next).isCancelled();
    }

    @Test
    void howeverItEndsItLeavesNothingBehind() {
        Inbox game = bus.openInbox("game");
        Map<String, Consumer<CompletableFuture<Message<Ping>>>> endings = Map.of(
                "cancelled", next -> next.cancel(false),
                "completed by hand", next -> next.complete(null),
                "failed by hand", next -> next.completeExceptionally(new IOException()),
                "timed out", next -> await("it times out", next.orTimeout(1, MILLISECONDS)::isDone),
                "answered",
                        next -> {
                            draft(0).to(7).post();
                            game.drain();
                        });
        Map<String, WeakReference<?>> futures = new HashMap<>();

        endings.forEach((how, ending) -> {
            CompletableFuture<Message<Ping>> next = game.next(Ping.TOPIC, 7);
            assertThat(bus.hasSubscribers(Ping.TOPIC)).isTrue();
            ending.accept(next);
            await("it is unsubscribed once " + how, () -> !bus.hasSubscribers(Ping.TOPIC));
            futures.put(how, new WeakReference<>(next));
        });

        assertCollected(futures);
    }

    @Test
    void callbackOfACancelledFutureMayUseTheInboxFromAnotherThread() {
        Inbox game = bus.openInbox("game");
        Scope level = game.newScope();
        CompletableFuture<Boolean> used = level.next(Ping.TOPIC).handle((m, cancelled) -> {
            Background<Boolean> other = Background.run(game::newScope);
            await("no lock is held against it", other.task()::isDone);
            return true;
        });

        level.close();

        assertThat(used).isCompletedWithValue(true);
    }
}
