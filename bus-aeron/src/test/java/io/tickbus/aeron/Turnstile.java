package io.tickbus.aeron;

import io.tickbus.Message;
import io.tickbus.Topic;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;

/** A filter that holds the bridge's thread at each message of its topic, and sends none of them. */
final class Turnstile implements BiPredicate<String, Message<String>> {
    static final Topic<String> TOPIC = Topic.of("test.turnstile", String.class);

    private final Semaphore arrived = new Semaphore(0);
    private final Semaphore released = new Semaphore(0);
    private volatile boolean open;

    @Override
    public boolean test(String peer, Message<String> message) {
        arrived.release();
        if (!open) {
            take(released);
        }
        return false;
    }

    void awaitArrival() {
        take(arrived);
    }

    void release() {
        released.release();
    }

    /** Holds nothing from now on. */
    void open() {
        open = true;
        release();
    }

    private static void take(Semaphore permits) {
        try {
            if (!permits.tryAcquire(Waits.SECONDS, TimeUnit.SECONDS)) {
                throw new AssertionError("gave up waiting at the turnstile");
            }
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }
}
