package io.tickbus.internal.deliver;

import static io.tickbus.harness.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tickbus.Bus;
import io.tickbus.HandlerException;
import io.tickbus.Inbox;
import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.CapturedLog;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Recipient;
import java.io.IOException;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandlerFailureTest extends BusFixture {
    private final Exception first = new IOException("first");
    private final Exception second = new IllegalStateException("second");

    private static Bus.Builder withoutOnError() {
        return Bus.builder().capacity(64);
    }

    private static Bus.Builder withThrowingOnError() {
        return withoutOnError().onError(failure -> {
            throw new UnsupportedOperationException("reporter");
        });
    }

    @OnInboxAndWorker
    void otherHandlersStillRunAndNothingIsRepeatedOrSkipped(Kind kind) {
        Recipient game = open(kind);
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);
        game.scope().subscribe(Ping.TOPIC, 7, throwing(first));
        game.scope().subscribe(Ping.TOPIC, this::noteNumber);

        ping(0);
        draft(1).to(7).post();
        ping(2);
        game.catchUp();

        assertThat(heard).containsExactly(0, 0, 1, 1, 2, 2);
        assertThat(takeFailures()).hasSize(1);
    }

    @OnInboxAndWorker
    void onErrorGetsEachThrowableWithTheInboxAndACopyOfTheMessage(Kind kind) {
        Recipient game = open(kind);
        Error error = new LinkageError("missing");
        game.scope().subscribe(Ping.TOPIC, throwing(first));
        game.scope().subscribe(Ping.TOPIC, m -> {
            throw error;
        });

        draft(5).to(7).post();
        bus.post(Pong.TOPIC);
        game.catchUp();

        List<HandlerException> failures = takeFailures();
        assertThat(failures).extracting(Throwable::getCause).containsExactly(first, error);
        assertThat(failures).allSatisfy(failure -> {
            assertThat(failure).hasMessageContainingAll("game", "fixture.ping");
            assertThat(failure.inboxName()).isEqualTo("game");
            assertThat(failure.message().target()).isEqualTo(7);
            assertThat(failure.message().as(Ping.TOPIC).get(Ping.N)).isEqualTo(5);
        });
    }

    @OnInboxAndWorker
    void failureOfAfterDrainHasNoMessageAndLaterHooksStillRun(Kind kind) {
        Recipient game = open(kind);
        game.scope().afterDrain(() -> {
            throw new UnsupportedOperationException();
        });
        game.scope().afterDrain(() -> heard.add("later"));

        ping(0);
        game.catchUp();

        await("the later hook has run", () -> heard.contains("later"));
        assertThat(takeFailures()).singleElement().satisfies(failure -> {
            assertThat(failure.message()).isNull();
            assertThat(failure)
                    .hasMessageContainingAll("game", "afterDrain")
                    .hasCauseInstanceOf(UnsupportedOperationException.class);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void drainThrowsWhatNoOnErrorTookAndTheNextResumesAtTheNextMessage(boolean hasOnError) {
        use(hasOnError ? withThrowingOnError() : withoutOnError());
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Ping.TOPIC, 7, throwing(first));
        inbox.subscribe(Ping.TOPIC, 7, throwing(second));
        inbox.subscribe(Ping.TOPIC, this::noteNumber);
        inbox.afterDrain(() -> heard.add("end"));
        ping(0);
        draft(1).to(7).post();
        ping(2);

        HandlerException thrown = catchThrowableOfType(HandlerException.class, inbox::drain);

        assertThat(thrown).cause().isSameAs(first);
        assertThat(thrown.getSuppressed()).anyMatch(other -> second.equals(other) || second.equals(other.getCause()));
        assertThat(Stream.of(thrown.getSuppressed()).anyMatch(UnsupportedOperationException.class::isInstance))
                .as("onError's own failure is kept")
                .isEqualTo(hasOnError);
        assertThat(heard).containsExactly(0, 1, "end");
        assertThat(inbox.drain()).isOne();
        assertThat(heard).containsExactly(0, 1, "end", 2, "end");
    }

    @Test
    void onErrorMayRethrowWhatItIsGiven() {
        use(withoutOnError().onError(failure -> {
            throw failure;
        }));
        Inbox inbox = bus.openInbox("game");
        inbox.subscribe(Ping.TOPIC, throwing(first));
        ping(0);

        assertThatThrownBy(inbox::drain)
                .isInstanceOf(HandlerException.class)
                .hasCause(first)
                .hasNoSuppressedExceptions();
        assertThat(inbox.drain()).isZero();
    }

    @Test
    void drainThrowsAFailureOfAfterDrainUnlessAHandlersCameFirst() {
        use(withoutOnError());
        Inbox inbox = bus.openInbox("game");
        RuntimeException hookFailure = new UnsupportedOperationException("hook");
        inbox.subscribe(Pong.TOPIC, throwing(first));
        inbox.afterDrain(() -> {
            throw hookFailure;
        });

        ping(0);
        assertThatThrownBy(inbox::drain).isInstanceOf(HandlerException.class).hasCause(hookFailure);
        bus.post(Pong.TOPIC);
        assertThatThrownBy(inbox::drain)
                .hasCause(first)
                .satisfies(thrown -> assertThat(thrown.getSuppressed()).hasSize(1));
        assertThat(inbox.drain()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void workerLogsWhatNoOnErrorTookAndCarriesOn(boolean hasOnError) {
        use(hasOnError ? withThrowingOnError() : withoutOnError());
        try (CapturedLog log = new CapturedLog()) {
            failOnAWorker(2);

            assertThat(heard).isEqualTo(upTo(2));
            assertThat(log.records).hasSize(2).allSatisfy(entry -> {
                assertThat(entry.getLevel().intValue()).isGreaterThanOrEqualTo(Level.WARNING.intValue());
                assertThat(entry.getMessage()).contains("audio");
                assertThat(entry.getThrown())
                        .isInstanceOf(HandlerException.class)
                        .hasCause(first);
            });
        }
    }

    @Test
    void workerLogsOnlyItsFirstTenFailuresWithinAMinute() {
        use(withoutOnError());
        try (CapturedLog log = new CapturedLog()) {
            failOnAWorker(100);

            assertThat(heard).isEqualTo(upTo(100));
            assertThat(log.records).hasSize(10);
        }
    }

    @Test
    void workerLogsNothingThatOnErrorTook() {
        try (CapturedLog log = new CapturedLog()) {
            failOnAWorker(20);

            assertThat(takeFailures()).hasSize(20);
            assertThat(log.records).isEmpty();
        }
    }

    @Test
    void workerSaysWhenItStartsToHoldItsLogBack() {
        use(withoutOnError());
        try (CapturedLog log = new CapturedLog()) {
            failOnAWorker(10);

            assertThat(log.records.get(8).getMessage())
                    .contains("failure 9", "fixture.ping")
                    .doesNotContain("onError");
            assertThat(log.records.get(9).getMessage()).contains("failure 10", "onError");
        }
    }

    @Test
    void workerCarriesOnEvenIfTheLoggerThrows() {
        use(withoutOnError());
        Logger logger = Logger.getLogger("io.tickbus");
        logger.setFilter(entry -> {
            throw new UnsupportedOperationException("logger");
        });
        try {
            failOnAWorker(3);
        } finally {
            logger.setFilter(null);
        }

        assertThat(heard).isEqualTo(upTo(3));
    }

    private void failOnAWorker(int times) {
        try (Worker worker = bus.startWorker("audio")) {
            worker.subscribe(Ping.TOPIC, throwing(first));
            worker.subscribe(Ping.TOPIC, this::noteNumber);
            pings(times);
        }
    }
}
