package io.tickbus.harness;

import static io.tickbus.harness.Waits.await;

import java.util.concurrent.Semaphore;

/** Holds a handler in mid-call until the test lets it go. An interrupt does not open it. */
public final class Gate {
    private final Semaphore arrivals = new Semaphore(0);
    private final Semaphore way = new Semaphore(0);

    public void pass() {
        arrivals.release();
        way.acquireUninterruptibly();
        way.release();
    }

    public void awaitArrival() {
        await("a handler reaches the gate", arrivals::tryAcquire);
    }

    public void open() {
        way.release();
    }
}
