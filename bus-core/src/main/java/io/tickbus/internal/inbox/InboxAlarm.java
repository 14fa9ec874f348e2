package io.tickbus.internal.inbox;

import io.tickbus.internal.ring.Sleepers;
import io.tickbus.internal.source.Source;
import io.tickbus.internal.spi.Alarm;

/** Counts another module's thread among the bus's {@link Sleepers}. */
public final class InboxAlarm implements Alarm {
    private final Sleepers sleepers;
    private final Source source;
    private final Thread thread;

    public InboxAlarm(InboxCore inbox, Thread thread) {
        sleepers = inbox.bus.chain().sleepers();
        source = inbox.source;
        this.thread = thread;
        sleepers.add(thread);
    }

    @Override
    public boolean set() {
        sleepers.raiseFlag();
        return !source.isComing();
    }

    @Override
    public void close() {
        sleepers.remove(thread);
    }
}
