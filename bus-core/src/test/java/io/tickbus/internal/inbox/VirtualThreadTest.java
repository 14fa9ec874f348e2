package io.tickbus.internal.inbox;

import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Worker;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Gate;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Recipient;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** Threads that wait leave the carriers to the worker that they are waiting for. */
@EnabledForJreRange(min = JRE.JAVA_21)
class VirtualThreadTest extends BusFixture {
    private static final int CROWD = 20_000;

    private ThreadFactory virtual;

    @BeforeEach
    void useVirtualWorkers() throws ReflectiveOperationException {
        Object threads = Thread.class.getMethod("ofVirtual").invoke(null);
        virtual = (ThreadFactory)
                Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(threads);
        use(builder(4).threadFactory(virtual));
    }

    /** Has the whole crowd wait for a stalled worker, lets that go, and returns how many calls succeeded. */
    private int succeeded(Gate gate, Callable<Boolean> call) throws Exception {
        CountDownLatch started = new CountDownLatch(CROWD);
        List<FutureTask<Boolean>> calls = new ArrayList<>();
        for (int i = 0; i < CROWD; i++) {
            FutureTask<Boolean> task = new FutureTask<>(() -> {
                started.countDown();
                return call.call();
            });
            calls.add(task);
            virtual.newThread(task).start();
        }
        started.await();
        gate.open();
        int succeeded = 0;
        for (FutureTask<Boolean> task : calls) {
            succeeded += task.get() ? 1 : 0;
        }
        return succeeded;
    }

    @Test
    void noneOfACrowdTimesOutInTryPost() throws Exception {
        Gate gate = newGate();
        Worker worker = startStalled("saver", gate);
        worker.subscribe(Ping.TOPIC, m -> Thread.yield()); // it gives up its carrier, as it would for a write

        assertThat(succeeded(gate, () -> draft(1).tryPost(PATIENCE_SECONDS, SECONDS)))
                .isEqualTo(CROWD);

        Recipient.flush(worker);
        assertThat(heard).hasSize(CROWD + 1);
    }

    @Test
    void noneOfACrowdTimesOutInFlush() throws Exception {
        Gate gate = newGate();
        Worker worker = startStalled("saver", gate);

        assertThat(succeeded(gate, () -> {
                    ping(1);
                    return worker.flush(PATIENCE_SECONDS, SECONDS);
                }))
                .isEqualTo(CROWD);
    }
}
