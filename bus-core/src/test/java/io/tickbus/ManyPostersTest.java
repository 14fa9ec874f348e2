package io.tickbus;

import static io.tickbus.harness.Waits.PATIENCE_SECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.tickbus.harness.Background;
import io.tickbus.harness.BusFixture;
import io.tickbus.harness.Threads;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** A thread's first post costs the same whatever the number of threads that have posted and are still alive. */
class ManyPostersTest extends BusFixture {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int NEWCOMERS = 60;

    /** The cost is the bytes allocated, since each rebuilding of the table of threads makes a new one. */
    @Test
    void evenWhenTheLivingAllButFillTheirTable() throws Exception {
        CountDownLatch posted = new CountDownLatch(1_020);
        CountDownLatch done = new CountDownLatch(1);
        Threads threads = new Threads();
        try {
            for (long left = posted.getCount(); left > 0; left--) {
                Future<?> unused = threads.start(() -> {
                    ping(0);
                    posted.countDown();
                    return done.await(PATIENCE_SECONDS, SECONDS);
                });
            }
            assertThat(posted.await(PATIENCE_SECONDS, SECONDS)).isTrue();

            long bytes = 0;
            for (int i = 0; i < NEWCOMERS; i++) {
                Background<Long> newcomer = Background.call(this::bytesOfAPost);
                bytes += newcomer.join();
                newcomer.thread().join();
            }

            assertThat(bytes / NEWCOMERS).isLessThan(1_000);
        } finally {
            done.countDown();
        }
    }

    private long bytesOfAPost() {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        ping(0);
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }
}
