package io.tickbus.bench.crossthread;

import com.google.common.eventbus.AllowConcurrentEvents;
import io.tickbus.bench.Checksum;
import io.tickbus.bench.Hit;
import io.tickbus.bench.Payload;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import net.engio.mbassy.listener.Handler;
import net.engio.mbassy.listener.Listener;
import net.engio.mbassy.listener.References;
import org.agrona.concurrent.YieldingIdleStrategy;
import org.greenrobot.eventbus.ThreadMode;

/** Counts and sums the messages of one receiving thread. */
@Listener(references = References.Strong)
public class Receiver {
    private static final long PATIENCE_SECONDS = 60;

    // The cells lie in the middle of the array, where they share a cache line with nothing that a poster uses.
    private static final int COUNT = 16;
    private static final int SUM = COUNT + 1;
    private final AtomicLongArray cells = new AtomicLongArray(2 * SUM);

    @org.greenrobot.eventbus.Subscribe(threadMode = ThreadMode.BACKGROUND)
    @com.google.common.eventbus.Subscribe
    @AllowConcurrentEvents
    @Handler
    public final void onEvent(Hit event) {
        add(event);
    }

    final void add(Payload message) {
        add(message.entity, message.x, message.y, message.z);
    }

    void add(long entity, float x, float y, float z) {
        cells.setPlain(SUM, cells.getPlain(SUM) + Checksum.of(entity, x, y, z));
        cells.setRelease(COUNT, cells.getPlain(COUNT) + 1); // pairs with count()
    }

    final long count() {
        return cells.getAcquire(COUNT); // pairs with add()
    }

    final long sum() {
        return cells.getPlain(SUM);
    }

    final void await(long messages) {
        long start = System.nanoTime();
        while (count() < messages) {
            if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
                throw new IllegalStateException(
                        "only " + count() + " of " + messages + " messages came in " + PATIENCE_SECONDS + " s");
            }
            YieldingIdleStrategy.INSTANCE.idle();
        }
    }
}
