package io.tickbus.harness;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tickbus.Bus;
import io.tickbus.Inbox;
import io.tickbus.InboxBuilder;
import io.tickbus.Scope;
import io.tickbus.Subscription;
import io.tickbus.Topic;
import io.tickbus.Worker;
import java.util.function.BooleanSupplier;

/** An inbox or a worker behind one face, so that one test holds both to a promise and decides when they progress. */
public final class Recipient {
    private static final Topic<Void> HOLD = Topic.named("test.hold");

    private final Bus bus;
    private final Scope scope;
    private Gate gate = new Gate();

    public Recipient(Bus bus, Scope scope) {
        this.bus = bus;
        this.scope = scope;
    }

    public Scope scope() {
        return scope;
    }

    public long backlog() {
        return scope instanceof Worker worker ? worker.backlog() : ((Inbox) scope).backlog();
    }

    /** Has what {@code settings} will open come after this one. */
    public InboxBuilder before(InboxBuilder settings) {
        return scope instanceof Worker worker ? settings.after(worker) : settings.after((Inbox) scope);
    }

    /** Makes a worker take nothing until it is released, like an inbox that nobody drains. Posts one message. */
    public void hold() {
        if (scope instanceof Worker) {
            Gate held = new Gate();
            gate = held;
            Subscription holding = scope.subscribe(HOLD, m -> held.pass());
            bus.post(HOLD);
            held.awaitArrival();
            holding.close();
        }
    }

    public void release() {
        gate.open();
    }

    /** Returns when all that was posted before the call has been handled. */
    public void deliver() {
        release();
        if (scope instanceof Worker worker) {
            flush(worker);
        } else {
            ((Inbox) scope).drain();
        }
    }

    /** Delivers until the handlers have stopped posting follow-ups. */
    public void catchUp() {
        long posted;
        do {
            posted = bus.stats().posted();
            deliver();
        } while (posted != bus.stats().posted());
    }

    public static void flush(Worker worker) {
        try {
            assertThat(worker.flush(Waits.PATIENCE_SECONDS, SECONDS))
                    .as("flushed")
                    .isTrue();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Delivers until the condition holds. A worker gets no flush, which might hide a missed wake-up. */
    public void deliverUntil(String what, BooleanSupplier condition) {
        release();
        Waits.await(what, () -> {
            if (scope instanceof Inbox inbox) {
                inbox.drain();
            }
            return condition.getAsBoolean();
        });
    }
}
