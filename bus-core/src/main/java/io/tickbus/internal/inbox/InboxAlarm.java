package io.tickbus.internal.inbox;

import io.tickbus.internal.ring.RingChain;
import io.tickbus.internal.ring.Sleepers;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.spi.Alarm;

/** Counts another module's thread among the bus's {@link Sleepers}. */
public final class InboxAlarm implements Alarm {
    private final RingChain bus;
    private final Source source;
    private final Thread thread;

    public InboxAlarm(InboxCore inbox, Thread thread) {
        bus = inbox.bus.chain();
        source = inbox.source;
        this.thread = thread;
        bus.sleepers().add(thread);
    }

    @Override
    public boolean set() {
        bus.sleepers().raiseFlag();
        return !source.isComing() && !bus.isClosed();
    }

    @Override
    public void close() {
        bus.sleepers().remove(thread);
    }
}
