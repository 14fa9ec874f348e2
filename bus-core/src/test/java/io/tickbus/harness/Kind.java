package io.tickbus.harness;

import io.tickbus.Bus;
import io.tickbus.InboxBuilder;

/** The two kinds of receiver. */
public enum Kind {
    INBOX,
    WORKER;

    public Recipient open(Bus bus) {
        return open(bus, "game");
    }

    public Recipient open(Bus bus, String name) {
        return new Recipient(bus, this == INBOX ? bus.openInbox(name) : bus.startWorker(name));
    }

    public Recipient open(Bus bus, InboxBuilder settings) {
        return new Recipient(bus, this == INBOX ? settings.open() : settings.start());
    }
}
