package io.tickbus.internal.trace;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Topic;
import io.tickbus.internal.inbox.InboxCore;
import io.tickbus.internal.spi.Traced;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SpansTest {
    private static final Topic<Void> STEP = Topic.named("spans.step");
    private static final Topic<Void> ECHO = Topic.named("spans.echo");
    private static final int FRAME = 500;

    /** Enough for the topic to have a generated runner, and for most of the times to be estimates. */
    private static final int WARM_FRAMES = 200;

    private static final long SLOW_NANOS = MILLISECONDS.toNanos(20);
    /** An estimated start may be ahead of the clock, by far less than this. */
    private static final long SLACK_NANOS = MILLISECONDS.toNanos(1);

    private final Bus bus = Bus.builder().tracing(4 * FRAME).build();
    private final Inbox main = bus.openInbox("main");
    private final Tracer tracer = requireNonNull(InboxCore.of(main).bus.tracer());
    private boolean warm;
    private long slowFrom;
    private long slowTo;

    @AfterEach
    void close() {
        bus.close();
    }

    /** Returns what is remembered, with the last frame's steps in its last {@link #FRAME} spans of that topic. */
    private Traced play() {
        for (int frame = 0; frame <= WARM_FRAMES; frame++) {
            warm = frame == WARM_FRAMES;
            for (int id = 0; id < FRAME; id++) {
                bus.begin(STEP).to(id).post();
            }
            main.drain();
        }
        return Export.of(tracer);
    }

    private static List<Traced.Span> lastSteps(Traced traced) {
        List<Long> steps = traced.messages().stream()
                .filter(message -> message.topic().equals(STEP.name()))
                .map(Traced.Sent::number)
                .toList();
        List<Long> last = steps.subList(steps.size() - FRAME, steps.size());
        return traced.spans().stream()
                .filter(span -> last.contains(span.message()))
                .toList();
    }

    /** It waits for a tick too, since a busy machine may keep the ticker's thread from running. */
    private void dawdle() {
        long tick = tracer.ticker.tick;
        slowFrom = now();
        while (now() - slowFrom < SLOW_NANOS || tracer.ticker.tick == tick) {
            LockSupport.parkNanos(SLACK_NANOS);
        }
        slowTo = now();
    }

    private long now() {
        return System.nanoTime() - tracer.startTime;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 237, 238, FRAME - 1})
    void slowHandlerAmongQuickOnesGetsTheBlameAndItsNeighboursDoNot(int slow) {
        main.subscribe(STEP, m -> {
            if (warm && m.target() == slow) {
                dawdle();
            }
        });

        List<Traced.Span> steps = lastSteps(play());

        assertThat(steps.get(slow).start()).isLessThan(slowFrom + SLACK_NANOS);
        assertThat(steps.get(slow).end()).isGreaterThanOrEqualTo(slowTo);
        assertThat(steps.subList(0, slow)).allMatch(earlier -> earlier.end() < slowFrom + SLACK_NANOS);
        assertThat(steps.subList(slow + 1, FRAME)).allMatch(later -> later.start() >= slowTo);
    }

    @Test
    void eachSpanNamesTheThreadThatDrained() throws InterruptedException {
        play();
        Thread other = new Thread(main::drain, "other");
        bus.post(ECHO);
        other.start();
        other.join();
        assertThat(Export.of(tracer).spans())
                .filteredOn(span -> span.thread().name().equals("other"))
                .hasSize(2);

        assertThat(play().spans()).noneMatch(span -> span.thread().name().equals("other"));
    }

    @Test
    void busyTopicsSpansFollowEachOtherAndHoldWhatTheirHandlersPostAndDispatch() {
        main.subscribe(STEP, m -> bus.post(ECHO));
        main.subscribe(STEP, m -> bus.begin(ECHO).dispatch(main));

        Traced traced = play();

        long previousEnd = 0;
        assertThat(lastSteps(traced)).hasSize(FRAME);
        for (Traced.Span step : lastSteps(traced)) {
            assertThat(step.start()).isGreaterThan(previousEnd);
            assertThat(traced.messages())
                    .filteredOn(message -> message.cause() == step.message())
                    .hasSize(2)
                    .allMatch(echo -> step.start() < echo.time() && echo.time() < step.end());
            previousEnd = step.end();
        }
    }
}
