package io.tickbus.faults;

import io.tickbus.Bus;

/** The two kinds of receiver. */
enum Kind {
    INBOX,
    WORKER;

    Receiver open(Bus bus) {
        return open(bus, "game");
    }

    Receiver open(Bus bus, String name) {
        return new Receiver(bus, this == INBOX ? bus.openInbox(name) : bus.startWorker(name));
    }
}
