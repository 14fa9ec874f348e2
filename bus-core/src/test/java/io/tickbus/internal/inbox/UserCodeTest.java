package io.tickbus.internal.inbox;

import static io.tickbus.harness.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickbus.BusClosedException;
import io.tickbus.Scope;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** The user's code runs under no lock of the bus, so it may wait for another thread that uses the bus. */
class UserCodeTest extends BusFixture {
    private void useTheBusFromAnotherThread(Scope scope) {
        assertThatCode(() -> Background.run(() -> {
                            assertThat(bus.stats().inboxes()).isNotEmpty();
                            bus.openInbox("passing").close();
                            scope.newScope().subscribe(Pong.TOPIC, m -> {}).close();
                            ping(0);
                        })
                        .join())
                .doesNotThrowAnyException();
        heard.add("used");
    }

    @Test
    void threadFactoryAndItsThreadsStart() {
        AtomicReference<Scope> game = new AtomicReference<>();
        use(builder().threadFactory(body -> {
            useTheBusFromAnotherThread(game.get());
            return new Thread(body) {
                @Override
                @SuppressWarnings("UnsynchronizedOverridesSynchronized") // only the call below needs the monitor
                public void start() {
                    useTheBusFromAnotherThread(game.get());
                    super.start();
                }
            };
        }));
        game.set(bus.openInbox("game"));

        bus.startWorker("audio").close();

        assertThat(heard).containsExactly("used", "used");
    }

    @Test
    void busThatClosesDuringTheFactorysCallLeavesNoThreadBehind() throws Exception {
        Threads threads = new Threads();
        Gate gate = newGate();
        use(builder().threadFactory(body -> {
            gate.pass();
            return threads.newThread(body);
        }));
        Background<Throwable> starting = Background.call(() -> catchThrowable(() -> bus.startWorker("late")));
        gate.awaitArrival();

        Background.run(bus::close).join();
        gate.open();

        assertThat(starting.join())
                .satisfiesAnyOf(
                        thrown -> assertThat(thrown).isNull(),
                        thrown -> assertThat(thrown).isInstanceOf(BusClosedException.class));
        await("no thread is left", () -> threads.all().stream().noneMatch(Thread::isAlive));
    }

    @OnInboxAndWorker
    void resourcesHandlersAndOnError(Kind kind) {
        AtomicReference<Scope> scope = new AtomicReference<>();
        use(builder().onError(failure -> useTheBusFromAnotherThread(scope.get())));
        Recipient game = open(kind);
        scope.set(game.scope());
        Scope level = game.scope().newScope();
        level.own(() -> useTheBusFromAnotherThread(game.scope()));
        level.subscribe(Chat.TOPIC, m -> {
            useTheBusFromAnotherThread(level);
            throw new IOException("for onError");
        });

        bus.post(Chat.TOPIC, new Chat("hello"));
        game.deliver();
        level.close();

        assertThat(heard).containsExactly("used", "used", "used");
    }
}
