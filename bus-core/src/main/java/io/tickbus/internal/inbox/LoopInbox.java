package io.tickbus.internal.inbox;

import io.tickbus.Inbox;
import io.tickbus.internal.scope.ScopeNode;
import io.tickbus.internal.util.Backoff;
import io.tickbus.internal.util.Checks;
import java.util.concurrent.TimeUnit;

/** An inbox that its user drains. */
public final class LoopInbox extends ScopeNode implements Inbox {
    final InboxCore core;

    LoopInbox(InboxCore core) {
        super(core);
        this.core = core;
    }

    @Override
    public String name() {
        return core.name;
    }

    @Override
    public int drain() {
        return core.drain.drainFrame(Integer.MAX_VALUE, Backoff.FOREVER);
    }

    @Override
    public int drain(int limit) {
        return core.drain.drainFrame((int) Checks.notNegative(limit, "limit"), Backoff.FOREVER);
    }

    @Override
    public int drainFor(long timeout, TimeUnit unit) {
        return core.drain.drainFrame(Integer.MAX_VALUE, Checks.nanos(timeout, unit));
    }

    @Override
    public long backlog() {
        return core.source.backlog();
    }
}
