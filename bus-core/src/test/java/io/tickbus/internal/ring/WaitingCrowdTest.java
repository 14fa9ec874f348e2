package io.tickbus.internal.ring;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Threads;
import io.tickbus.harness.Waits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads that all looked for room again and again would take the processors from the one that makes it. */
class WaitingCrowdTest extends BusFixture {
    private static final int CROWD = 100;
    private static final int NAPS = 30;

    private final Threads crowd = new Threads();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fewOfACrowdKeepWakingWhileTheWorkerIsStalled(boolean flushing) throws Exception {
        use(builder(1));
        Gate gate = newGate();
        Worker worker = startStalled("saver", gate);
        ping(1);
        List<Future<Boolean>> waits = Stream.generate(
                        () -> crowd.start(() -> flushing ? worker.flush(1, HOURS) : draft(2).tryPost(1, HOURS)))
                .limit(CROWD)
                .toList();
        crowd.awaitAll(Thread.State.TIMED_WAITING);

        List<Long> before = crowd.all().stream().map(Threads::napsOf).toList();
        for (int i = 0; i < NAPS; i++) {
            Waits.spend(Duration.ofMillis(1));
        }
        long restless = IntStream.range(0, CROWD)
                .filter(i -> Threads.napsOf(crowd.all().get(i)) - before.get(i) > NAPS / 3)
                .count();
        gate.open();

        assertThat(restless).isLessThan(CROWD / 10);
        for (Future<Boolean> wait : waits) {
            assertThat(wait.get()).isTrue();
        }
    }
}
