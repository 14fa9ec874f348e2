package io.tickbus.internal.deliver;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.internal.ring.Slot;

/** Makes the calling of handlers faster where the platform allows it. This one does not, and delivers just the same. */
public class Accelerator {
    public Accelerator() {}

    /** Returns how many messages make a topic worth a class of its own; 0 is never. */
    protected int busyAfter() {
        return 0;
    }

    /** Returns the runner that was made for such handlers, or the plain one. */
    protected ListRunner known(Handler<?>[] handlers) {
        return ListRunner.PLAIN;
    }

    /** Returns a runner for such handlers, which is the plain one if none can be made. */
    protected ListRunner compile(Handler<?>[] handlers) {
        return ListRunner.PLAIN;
    }

    /** Calls {@link Runner#run}. {@code site} is the runner's own. */
    protected long run(int site, Runner runner, CallList list, BatchHandler batch, Slot first, long sequence) {
        return runner.run(list, batch, first, sequence);
    }

    /** Calls {@link ListRunner#call}. {@code site} is the runner's own. */
    protected void call(int site, ListRunner runner, CallList list, Delivery delivery, Message<Object> message) {
        runner.call(list, delivery, message);
    }
}
