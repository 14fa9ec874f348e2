package io.tickbus.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickbus.AnyHandler;
import io.tickbus.Bus;
import io.tickbus.BusNode;
import io.tickbus.Handler;
import io.tickbus.Inbox;
import io.tickbus.Message;
import io.tickbus.Scope;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.CapturedLog;
import io.tickbus.harness.Chat;
import io.tickbus.harness.Hook;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnEveryHook;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Watchlist;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every distinct failure is seen, and says which handler it was. */
class DistinctFailureTest extends BusFixture {
    /** As the JVM throws them once a place has thrown often: with no message and no stack trace. */
    private static RuntimeException bare() {
        RuntimeException failure = new NullPointerException(null);
        failure.setStackTrace(new StackTraceElement[0]);
        return failure;
    }

    private static final class Orc implements Handler<Ping> {
        @Override
        public void onMessage(Message<Ping> message) {
            throw bare();
        }

        @Override
        public String toString() {
            throw new UnsupportedOperationException("a half-built handler cannot describe itself");
        }
    }

    private static final class Spy implements AnyHandler {
        @Override
        public void onMessage(Message<?> message) {
            throw bare();
        }
    }

    private static final class Hud implements Runnable {
        @Override
        public void run() {
            throw bare();
        }
    }

    private static final class Barrel extends BusNode {
        Barrel(Bus bus) {
            super(bus);
        }

        @Override
        protected void onNotify(Message<?> message) {
            throw bare();
        }
    }

    private Object subscribeFailing(Hook hook, Scope scope) {
        Orc orc = new Orc();
        Spy spy = new Spy();
        Hud hud = new Hud();
        Barrel barrel = new Barrel(bus);
        switch (hook) {
            case TOPIC -> scope.subscribe(Ping.TOPIC, orc);
            case TOPIC_AND_TARGET -> scope.subscribe(Ping.TOPIC, Hook.TARGET, orc);
            case EVERYTHING -> scope.subscribeAll(spy);
            case EVERYTHING_OF_A_TARGET -> scope.subscribeAll(Hook.TARGET, spy);
            case NODE -> barrel.attach(scope);
            case AFTER_DRAIN -> scope.afterDrain(hud);
        }
        return switch (hook) {
            case TOPIC, TOPIC_AND_TARGET -> orc;
            case EVERYTHING, EVERYTHING_OF_A_TARGET -> spy;
            case NODE -> barrel;
            case AFTER_DRAIN -> hud;
        };
    }

    @OnEveryHook
    void reportWithNoStackTraceStillGivesTheHandlerAndNamesItsClass(Kind kind, Hook hook) {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, m -> {});
        Object handler = subscribeFailing(hook, game.scope());
        game.scope().subscribe(Ping.TOPIC, m -> {});

        for (int i = 0; i < Ping.HOT; i++) {
            Hook.post(bus);
        }
        game.deliver();

        assertThat(takeFailures()).isNotEmpty().allSatisfy(failure -> {
            assertThat(failure).hasMessageContaining(handler.getClass().getSimpleName());
            assertThat(failure.handler() == handler).as("is the handler").isTrue();
        });
    }

    @OnInboxAndWorker
    void handlerThatClosedItsSubscriptionBeforeItThrewIsNamedAllTheSame(Kind kind) {
        Recipient game = open(kind);
        Scope level = game.scope().newScope();
        Handler<Ping> handler = m -> {
            if (m.get(Ping.N) == Ping.HOT - 1) {
                level.close();
                throw bare();
            }
        };
        level.subscribe(Ping.TOPIC, handler);

        pings(Ping.HOT);
        game.deliver();

        assertThat(takeFailures()).singleElement().satisfies(failure -> {
            assertThat(failure).hasMessageContaining("DistinctFailureTest");
            assertThat(failure.handler()).isSameAs(handler);
        });
    }

    @Test
    @Tag(OwnJvm.TAG)
    @DisabledIfSystemProperty(
            named = "java.vendor.version",
            matches = ".*GraalVM.*",
            disabledReason = "Graal drops none")
    void reportsNameTheHandlerAfterTheJvmHasDroppedTheStackTraces() throws Exception {
        assertThat(OwnJvm.run(NullGame.class, "-Xbatch", "-XX:-TieredCompilation", "-XX:CompileThreshold=1000")
                        .strip())
                .isEqualTo("5000 named, some with no trace: true");
    }

    static final class NullGame implements Handler<Ping> {
        private int named;
        private int traceless;

        @Override
        public void onMessage(Message<Ping> message) {
            named += message.get(Ping.CARGO).hashCode();
        }

        public static void main(String[] args) {
            NullGame game = new NullGame();
            try (Bus bus = Bus.builder()
                    .onError(failure -> {
                        game.named += failure.getMessage().contains("NullGame") ? 1 : 0;
                        game.traceless += failure.getCause().getStackTrace().length == 0 ? 1 : 0;
                    })
                    .build()) {
                Inbox inbox = bus.openInbox("game");
                inbox.subscribe(Ping.TOPIC, game);
                Ping.post(bus, 0, 5_000);
                inbox.drain();
            }
            System.out.println(game.named + " named, some with no trace: " + (game.traceless > 0));
        }
    }

    /** Has one handler fail on twelve pings, and returns what the worker logs from then on. */
    private List<LogRecord> loggedAfterTwelveFailures(Consumer<Scope> subscribe, Runnable thenPost) {
        use(Bus.builder());
        Recipient worker = open(Kind.WORKER);
        try (CapturedLog log = new CapturedLog()) {
            subscribe.accept(worker.scope());
            pings(12);
            worker.deliver();
            assertThat(log.records).hasSizeGreaterThanOrEqualTo(10);
            log.records.clear();
            thenPost.run();
            worker.deliver();
            return List.copyOf(log.records);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EVERYTHING_OF_A_TARGET", "TOPIC_AND_TARGET"})
    void anotherHandlersFailureIsLoggedAfterOneHasFailedTwelveTimes(Hook hook) {
        List<LogRecord> logged = loggedAfterTwelveFailures(
                scope -> {
                    scope.subscribe(Ping.TOPIC, throwing(bare()));
                    subscribeFailing(hook, scope);
                },
                () -> Hook.post(bus));

        assertThat(logged).anySatisfy(entry -> assertThat(entry.getMessage()).containsAnyOf("Spy", "Orc"));
    }

    @Test
    void sameHandlersFailureOfAnotherKindOrOnAnotherTopicIsLogged() {
        List<LogRecord> logged = loggedAfterTwelveFailures(
                scope -> scope.subscribeAll(m -> {
                    throw m.hasTarget() ? new IOException("no disk") : bare();
                }),
                () -> {
                    Hook.post(bus);
                    bus.post(Pong.TOPIC);
                });

        assertThat(logged)
                .extracting(LogRecord::getMessage)
                .anyMatch(line -> line.contains("no disk"))
                .anyMatch(line -> line.contains(Pong.TOPIC.name()));
    }

    @Test
    void failureOfAHookOrOfAResourceIsLoggedToo() {
        AtomicReference<Scope> worker = new AtomicReference<>();
        List<LogRecord> logged = loggedAfterTwelveFailures(
                scope -> {
                    worker.set(scope);
                    scope.subscribe(Ping.TOPIC, new Orc());
                },
                () -> {
                    worker.get().afterDrain(new Hud());
                    worker.get().own(() -> {
                        throw new IOException("no disk");
                    });
                    ping(0);
                    bus.close();
                });

        assertThat(logged)
                .extracting(LogRecord::getMessage)
                .anyMatch(line -> line.contains("Hud"))
                .anyMatch(line -> line.contains("no disk"));
    }

    @Test
    void drainThrowsAllTheFailuresOfOneMessage() {
        use(Bus.builder());
        Inbox game = bus.openInbox("game");
        game.subscribe(Ping.TOPIC, new Orc());
        game.subscribeAll(new Spy());
        ping(0);

        Throwable thrown = catchThrowable(game::drain);

        assertThat(thrown).hasMessageContaining("Orc");
        assertThat(thrown.getSuppressed())
                .singleElement()
                .satisfies(other -> assertThat(other).hasMessageContaining("Spy"));
    }

    @OnInboxAndWorker
    void reportedFailureLeavesNeitherItselfNorItsHandlerBehind(Kind kind) {
        Watchlist watchlist = new Watchlist();
        use(Bus.builder());
        Recipient game = watchlist.keep(open(kind));
        Scope level = game.scope().newScope();
        level.subscribe(Ping.TOPIC, watchlist.watch("handler", throwing(watchlist.watch("failure", bare()))));

        try (CapturedLog log = new CapturedLog()) {
            ping(0);
            assertThat(catchThrowable(game::deliver) != null || !log.records.isEmpty())
                    .as("reported")
                    .isTrue();
            log.records.clear();
        }
        level.close();

        watchlist.assertAllCollected();
    }

    @ParameterizedTest
    @EnumSource(names = {"EVERYTHING", "NODE"})
    void topicThatOnlyALoggerHearsCountsAsUnheard(Hook hook) {
        use(builder().profiling(true));
        Recipient game = open(Kind.INBOX);
        Recipient audio = Kind.WORKER.open(bus, "audio");
        hook.subscribe(bus, game.scope(), () -> {});
        hook.subscribe(bus, audio.scope(), () -> {});
        audio.scope().subscribe(Ping.TOPIC, Hook.TARGET, m -> {});
        game.scope().subscribe(Chat.TOPIC, m -> {});

        Hook.post(bus);
        bus.post(Pong.TOPIC);
        bus.post(Chat.TOPIC, new Chat("hello"));
        game.deliver();
        audio.deliver();

        assertThat(bus.stats().unheard()).containsExactly(Pong.TOPIC);
    }
}
