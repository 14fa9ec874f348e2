package io.tickbus.faults;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Topic;
import io.tickbus.Waits;
import io.tickbus.Worker;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;

/** Lets a test decide when an inbox or a worker makes progress. */
final class Receiver {
    private static final Topic<Void> HOLD = Topic.named("faults.hold");

    private final Bus bus;
    private final Scope scope;
    private CountDownLatch released = new CountDownLatch(0);

    Receiver(Bus bus, Scope scope) {
        this.bus = bus;
        this.scope = scope;
    }

    Scope scope() {
        return scope;
    }

    /** Makes a worker take nothing until it is released, like an inbox that nobody drains. Posts one message. */
    void hold() throws InterruptedException {
        if (scope instanceof Worker) {
            CountDownLatch held = new CountDownLatch(1);
            CountDownLatch release = new CountDownLatch(1);
            released = release;
            Subscription gate = scope.subscribe(HOLD, m -> {
                held.countDown();
                release.await();
            });
            bus.post(HOLD);
            held.await();
            gate.close();
        }
    }

    void release() {
        released.countDown();
    }

    /** Returns when all that was posted before the call has been handled. */
    void deliver() throws InterruptedException {
        release();
        if (scope instanceof Worker worker) {
            assertThat(worker.flush(Waits.PATIENCE_SECONDS, SECONDS))
                    .as("flushed")
                    .isTrue();
        } else {
            ((Inbox) scope).drain();
        }
    }

    /** Delivers until the handlers have stopped posting follow-ups. */
    void settle() throws InterruptedException {
        long posted;
        do {
            posted = bus.stats().posted();
            deliver();
        } while (posted != bus.stats().posted());
    }

    /** Delivers until the condition holds. A worker gets no flush, which might hide a missed wake-up. */
    void deliverUntil(String what, BooleanSupplier condition) {
        release();
        Waits.await(what, () -> {
            if (scope instanceof Inbox inbox) {
                inbox.drain();
            }
            return condition.getAsBoolean();
        });
    }
}
