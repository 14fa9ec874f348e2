package io.tickbus.aeron;

import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for what happens in a driver or another process, where no latch reaches. */
final class Waits {
    static final int SECONDS = 60;

    private Waits() {}

    static void until(BooleanSupplier done, Supplier<?> state) throws InterruptedException {
        for (long start = System.nanoTime(); !done.getAsBoolean(); Thread.sleep(2)) {
            if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(SECONDS)) {
                throw new AssertionError("gave up waiting, at " + state.get());
            }
        }
    }

    static void forPeers(Bridge bridge, int count) throws InterruptedException {
        if (!bridge.awaitPeers(count, SECONDS, TimeUnit.SECONDS)) {
            throw new AssertionError(bridge + " has only " + bridge.peers());
        }
    }
}
