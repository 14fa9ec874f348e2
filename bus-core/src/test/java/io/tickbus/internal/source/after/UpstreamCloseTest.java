package io.tickbus.internal.source.after;

import static io.tickbus.harness.Refusals.assertMisuse;
import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Inbox;
import io.tickbus.InboxBuilder;
import io.tickbus.Scope;
import io.tickbus.Worker;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Kind;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import io.tickbus.harness.Threads;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A handler does not wait for a worker that is itself waiting for that handler's message. */
class UpstreamCloseTest extends BusFixture {
    private final Threads threads = new Threads();
    private Recipient main;
    private Scope level;
    private Worker stage;

    static Stream<Arguments> pipelines() {
        return Stream.of(Kind.values()).flatMap(kind -> Stream.of(Arguments.of(kind, 1), Arguments.of(kind, 2)));
    }

    /** A close that did wait would outlast the test. */
    private void openPipeline(Kind kind, int stages) {
        use(builder().threadFactory(threads).closeTimeout(Duration.ofHours(1)));
        main = open(kind);
        InboxBuilder first = bus.inbox("stage");
        stage = (main.scope() instanceof Inbox inbox ? first.after(inbox) : first.after((Worker) main.scope())).start();
        for (int i = 1; i < stages; i++) {
            stage = bus.inbox("stage " + i).after(stage).start();
        }
        level = main.scope().newScope();
        level.own(stage).own(() -> heard.add("stage closed"));
    }

    private void inAHandlerOfMain(Runnable call) throws Exception {
        main.scope().subscribe(Ping.TOPIC, m -> {
            call.run();
            heard.add("returned");
        });
        ping(0);
        Background.run(() -> main.deliverUntil("the handler returns", () -> heard.contains("returned")))
                .join();
    }

    @ParameterizedTest
    @MethodSource("pipelines")
    void closingTheScopeThatOwnsTheWorker(Kind kind, int stages) throws Exception {
        openPipeline(kind, stages);

        inAHandlerOfMain(level::close);

        assertThat(heard).containsExactly("stage closed", "returned");
    }

    @ParameterizedTest
    @MethodSource("pipelines")
    void closingTheBusStillLetsTheWorkerFinish(Kind kind, int stages) throws Exception {
        openPipeline(kind, stages);
        stage.subscribe(Ping.TOPIC, note("stage heard"));

        inAHandlerOfMain(bus::close);
        threads.awaitAll(Thread.State.TERMINATED);

        assertThat(heard).containsExactly("returned", "stage heard", "stage closed");
    }

    @ParameterizedTest
    @MethodSource("pipelines")
    void flushingIsRefused(Kind kind, int stages) throws Exception {
        openPipeline(kind, stages);

        inAHandlerOfMain(() ->
                assertMisuse(() -> assertThat(stage.flush(1, HOURS)).isFalse(), "stage"));

        Recipient.flush(stage);
    }
}
