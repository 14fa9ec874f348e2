package io.tickbus;

import static io.tickbus.Waits.await;

import java.util.concurrent.Semaphore;

/** Holds a handler in mid-call until the test lets it go. An interrupt does not open it. */
final class Gate {
    private final Semaphore arrivals = new Semaphore(0);
    private final Semaphore way = new Semaphore(0);

    void pass() {
        arrivals.release();
        way.acquireUninterruptibly();
        way.release();
    }

    void awaitArrival() {
        await("a handler reaches the gate", arrivals::tryAcquire);
    }

    void open() {
        way.release();
    }
}
