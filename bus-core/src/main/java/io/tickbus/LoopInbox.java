package io.tickbus;

import java.util.concurrent.TimeUnit;

/** An inbox that its user drains. */
final class LoopInbox extends ScopeNode implements Inbox {
    LoopInbox(Receiver receiver) {
        super(receiver, null, 0);
    }

    @Override
    public String name() {
        return receiver.name();
    }

    @Override
    public int drain() {
        return receiver.drain(Integer.MAX_VALUE, Receiver.UNTIMED);
    }

    @Override
    public int drain(int limit) {
        return receiver.drain(Checks.notNegative(limit, "limit"), Receiver.UNTIMED);
    }

    @Override
    public int drainFor(long timeout, TimeUnit unit) {
        return receiver.drain(Integer.MAX_VALUE, Checks.nanos(timeout, unit));
    }

    @Override
    public String toString() {
        return "inbox " + Text.quote(name());
    }
}
