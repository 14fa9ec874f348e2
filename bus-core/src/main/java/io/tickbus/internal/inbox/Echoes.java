package io.tickbus.internal.inbox;

import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.ring.RingChain;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongBinaryOperator;

/** Knows which of a bus's messages its workers' afterDrain actions may have posted: those claimed while one ran. */
final class Echoes {
    private static final LongBinaryOperator LATER = Math::max;

    private final RingChain chain;
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicLong last = new AtomicLong(Long.MIN_VALUE);

    Echoes(RingChain chain) {
        this.chain = chain;
    }

    void runActions(Delivery delivery) {
        long before = chain.claimed();
        running.incrementAndGet();
        try {
            delivery.afterDrain();
            long after = chain.claimed();
            if (after != before) {
                last.accumulateAndGet(after, LATER);
            }
        } finally {
            running.decrementAndGet(); // releases `last` to mayInclude()
        }
    }

    boolean mayInclude(long sequence) {
        return running.get() > 0 || sequence <= last.get();
    }
}
