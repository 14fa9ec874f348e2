package io.tickbus.internal.deliver;

import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.HandlerException;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.CapturedLog;
import io.tickbus.harness.Kind;
import io.tickbus.harness.OnInboxAndWorker;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Waits;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FailureReportTest extends BusFixture {
    private enum Reporting {
        ON_ERROR,
        THROWING_ON_ERROR,
        NO_ON_ERROR
    }

    static Stream<Arguments> failures() {
        List<Throwable> thrown = List.of(
                new IllegalStateException("unchecked"),
                new IOException("checked"),
                new InterruptedException("interrupted"),
                new AssertionError("an error"),
                new StackOverflowError("an error of the JVM"));
        return Stream.of(Kind.values())
                .flatMap(kind -> Stream.of(Reporting.values())
                        .flatMap(reporting -> thrown.stream().map(t -> Arguments.of(kind, reporting, t))));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void failureIsReportedOnceAndNothingIsSkippedOrRepeated(Kind kind, Reporting reporting, Throwable thrown)
            throws Exception {
        failOnTheFifthOfTen(kind, reporting, thrown, 0);
    }

    @OnInboxAndWorker
    void failureOnAHotTopicIsReportedOnceAndNothingIsSkippedOrRepeated(Kind kind) throws Exception {
        for (Reporting reporting : Reporting.values()) {
            failOnTheFifthOfTen(kind, reporting, new IOException("checked"), Ping.HOT);
        }
    }

    private void failOnTheFifthOfTen(Kind kind, Reporting reporting, Throwable thrown, int earlierMessages)
            throws Exception {
        List<Throwable> toOnError = new ArrayList<>();
        List<Throwable> escaped = new ArrayList<>();
        Bus.Builder builder = Bus.builder().closeTimeout(Duration.ofSeconds(Waits.PATIENCE_SECONDS));
        if (reporting != Reporting.NO_ON_ERROR) {
            builder = builder.onError(failure -> {
                toOnError.add(failure);
                if (reporting == Reporting.THROWING_ON_ERROR) {
                    throw new UnsupportedOperationException("onError fails too");
                }
            });
        }
        Bus bus = bus(builder);
        Recipient receiver = kind.open(bus, "physics");
        List<Integer> first = Ping.heardBy(receiver.scope());
        List<Integer> second = new ArrayList<>();
        receiver.scope().subscribe(Ping.TOPIC, m -> {
            second.add(m.get(Ping.N));
            if (m.get(Ping.N) == 5) {
                raise(thrown);
            }
        });
        List<Integer> third = Ping.heardBy(receiver.scope());

        try (CapturedLog log = new CapturedLog()) {
            Ping.post(bus, 1 - earlierMessages, 11);
            try {
                receiver.deliver();
            } catch (HandlerException failure) {
                escaped.add(failure);
                assertThat(third).endsWith(5);
                receiver.deliver();
            }
            log.records.forEach(entry -> escaped.add(entry.getThrown()));
        }

        assertThat(List.of(first, second, third)).containsOnly(Ping.range(1 - earlierMessages, 11));
        assertThat(toOnError).hasSize(reporting == Reporting.NO_ON_ERROR ? 0 : 1);
        assertThat(escaped).hasSize(reporting == Reporting.ON_ERROR ? 0 : 1);
        assertThat(Stream.concat(toOnError.stream(), escaped.stream()))
                .allSatisfy(report -> assertThat(report).isInstanceOfSatisfying(HandlerException.class, failure -> {
                    assertThat(failure).hasMessageContainingAll("physics", Ping.TOPIC.name());
                    assertThat(failure.getCause()).isSameAs(thrown);
                    assertThat(failure.inboxName()).isEqualTo("physics");
                    assertThat(failure.message().as(Ping.TOPIC).get(Ping.N)).isEqualTo(5);
                }));
    }

    private static void raise(Throwable thrown) throws Exception {
        if (thrown instanceof Error error) {
            throw error;
        }
        throw (Exception) thrown;
    }

    @Test
    void workerWhoseHandlerAlwaysThrowsLogsABoundedAmountOfPlainText() throws Exception {
        long start = System.nanoTime();
        Bus bus = bus(Bus.builder());
        Recipient worker = Kind.WORKER.open(bus);
        worker.scope().subscribe(Ping.TOPIC, m -> raise(new IOException("always")));
        List<Integer> heard = Ping.heardBy(worker.scope());
        String hostile = "first line\r\nSEVERE: a forged line \u001b[2J {0} %n".repeat(1_000);

        try (CapturedLog log = new CapturedLog()) {
            for (int number = 0; number < 2_000; number++) {
                Ping.draft(bus, number).set(Ping.CARGO, hostile).post();
            }
            worker.deliver();

            int minutes = (int) Duration.ofNanos(System.nanoTime() - start).toMinutes();
            assertThat(log.records).hasSizeBetween(10, 10 + minutes).allSatisfy(entry -> {
                String line = new SimpleFormatter().formatMessage(entry)
                        + entry.getThrown().getMessage();
                assertThat(line).hasSizeLessThan(2_000).doesNotContainPattern("\\p{Cntrl}");
            });
        }
        assertThat(heard).isEqualTo(Ping.range(0, 2_000));
    }

    @OnInboxAndWorker
    void failureIsReportedEvenIfTheMessageCannotBePrinted(Kind kind) throws Exception {
        List<HandlerException> reports = new ArrayList<>();
        Bus bus = bus(builder(8).onError(reports::add));
        Recipient receiver = kind.open(bus);
        receiver.scope().subscribe(Ping.TOPIC, m -> raise(new IOException("the real failure")));
        List<Integer> heard = Ping.heardBy(receiver.scope());
        List<Object> cycle = new ArrayList<>();
        cycle.add(List.of(cycle));

        Ping.draft(bus, 1).set(Ping.CARGO, cycle).post();
        receiver.deliver();

        assertThat(heard).containsExactly(1);
        assertThat(reports)
                .singleElement()
                .satisfies(report -> assertThat(report)
                        .hasMessageContaining(Ping.TOPIC.name())
                        .hasRootCauseMessage("the real failure"));
    }
}
