package io.tickbus;

import static io.tickbus.Waits.PATIENCE_SECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

/** An inbox or a worker behind one face, so that one test holds both to a promise. */
record Recipient(Bus bus, Scope scope) {
    enum Kind {
        INBOX,
        WORKER;

        Recipient open(Bus bus, String name) {
            return new Recipient(bus, this == INBOX ? bus.openInbox(name) : bus.startWorker(name));
        }
    }

    /** Returns once all that was posted has been handled, follow-ups included. */
    void catchUp() {
        long posted;
        do {
            posted = bus.stats().posted();
            if (scope instanceof Worker worker) {
                flush(worker);
            } else {
                ((Inbox) scope).drain();
            }
        } while (bus.stats().posted() != posted);
    }

    static void flush(Worker worker) {
        try {
            assertThat(worker.flush(PATIENCE_SECONDS, SECONDS)).as("flushed").isTrue();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
