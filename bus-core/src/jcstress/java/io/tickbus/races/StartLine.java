package io.tickbus.races;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Makes two actors collide. A post takes far longer than the few accesses that jcstress is built for, and left alone
 * the quicker actor runs ahead of the other. Meeting orders only what came before it.
 */
final class StartLine {
    private final AtomicInteger arrived = new AtomicInteger();

    /** Waits for the other actor, then for a random moment, so that each step of one meets each step of the other. */
    void meet() {
        arrived.incrementAndGet();
        while (arrived.get() < 2) {
            Thread.onSpinWait();
        }
        dawdle();
    }

    /** Spins for a random moment, mostly a short one. */
    static void dawdle() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        for (int spins = random.nextInt(1 << random.nextInt(8)); spins > 0; spins--) {
            Thread.onSpinWait();
        }
    }
}
