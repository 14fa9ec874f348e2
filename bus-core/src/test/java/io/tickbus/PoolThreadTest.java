package io.tickbus;

import static io.tickbus.harness.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sun.management.ThreadMXBean;
import io.tickbus.harness.OwnJvm;
import io.tickbus.harness.Ping;
import io.tickbus.harness.Pong;
import io.tickbus.harness.Threads;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Posting makes no garbage on a thread of a pool either, though that may clear its thread-locals between tasks. */
@Tag(OwnJvm.TAG)
class PoolThreadTest {
    @Test
    void postsOnceAFrameAllocateNothing() throws Exception {
        assertThat(OwnJvm.run(
                                Meter.class,
                                "-Xint",
                                "-XX:-UseTLAB",
                                "-Djava.util.concurrent.ForkJoinPool.common.parallelism=1",
                                "--add-opens=java.base/java.lang=ALL-UNNAMED")
                        .lines())
                .containsExactly("the common pool: 0 bytes", "cleared thread-locals: 0 bytes", "40 threads: 0 bytes");
    }

    static final class Meter {
        private static final int FRAMES = 20;
        private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

        private final List<Bus> buses = List.of(Bus.create(), Bus.create());
        private final List<Inbox> inboxes =
                buses.stream().map(bus -> bus.openInbox("game")).toList();

        public static void main(String[] args) throws Exception {
            new Meter().measure("the common pool", List.of(ForkJoinPool.commonPool()));

            // Which pools clear them depends on the JDK, so one here does it by hand.
            ExecutorService pool = Executors.newSingleThreadExecutor(new Threads());
            java.lang.reflect.Field locals = Thread.class.getDeclaredField("threadLocals");
            locals.setAccessible(true);
            new Meter()
                    .measure(
                            "cleared thread-locals",
                            List.of(task -> pool.execute(() -> {
                                assertThatCode(() -> locals.set(Thread.currentThread(), null))
                                        .doesNotThrowAnyException();
                                task.run();
                            })));

            new Meter()
                    .measure(
                            "40 threads",
                            Stream.<Executor>generate(() -> Executors.newSingleThreadExecutor(new Threads()))
                                    .limit(40)
                                    .toList());
        }

        private void measure(String what, List<Executor> pools) throws Exception {
            frames(pools, 2);
            System.out.println(what + ": " + frames(pools, FRAMES) + " bytes");
        }

        @CanIgnoreReturnValue
        private long frames(List<Executor> pools, int count) throws Exception {
            long bytes = 0;
            for (int frame = 0; frame < count; frame++) {
                for (Executor pool : pools) {
                    FutureTask<Long> task = new FutureTask<>(this::post);
                    pool.execute(task);
                    bytes += task.get();
                }
                inboxes.forEach(Inbox::drain);
                await("the pool is idle", ForkJoinPool.commonPool()::isQuiescent);
            }
            return bytes;
        }

        private long post() {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < buses.size(); i++) {
                Draft<Ping> outer = Ping.draft(buses.get(i), 1).set(Ping.CARGO, this);
                buses.get(i).post(Pong.TOPIC);
                outer.post();
            }
            return THREADS.getCurrentThreadAllocatedBytes() - before;
        }
    }
}
