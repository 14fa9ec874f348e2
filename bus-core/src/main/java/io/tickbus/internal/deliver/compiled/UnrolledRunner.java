package io.tickbus.internal.deliver.compiled;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.internal.deliver.BatchHandler;
import io.tickbus.internal.deliver.CallList;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.ListRunner;
import io.tickbus.internal.ring.Slot;

/**
 * The template that {@link RunnerClasses} copies. Each of the first handlers has a call site of its own here, so in a
 * copy that always meets the same classes the JIT finds one class at each site, and inlines it. C2 inlines {@link #call}
 * into the loop of {@link #run} only while it is under 325 bytes of bytecode, which a test pins.
 */
final class UnrolledRunner extends ListRunner {
    @Override
    public long run(CallList list, BatchHandler batch, Slot first, long start) {
        int header = first.header();
        long sequence = start;
        for (Slot slot = first; slot != null; slot = batch.nextLike(header, ++sequence)) {
            if (!batch.take(slot, sequence)) {
                return STOPPED;
            }
            if (!call(list, batch.delivery, batch.message)) {
                return batch.unlessFailed(sequence);
            }
        }
        return sequence - 1;
    }

    @Override
    public boolean call(CallList list, Delivery delivery, Message<Object> message) {
        Handler<Object>[] handlers = list.handlers;
        int step = 0;
        delivery.beforeCall();
        try {
            handlers[0].onMessage(message);
            if (handlers.length == 1 || !delivery.mayGoOn()) {
                return delivery.endedAt(list, step);
            }
            handlers[++step].onMessage(message);
            if (handlers.length == 2 || !delivery.mayGoOn()) {
                return delivery.endedAt(list, step);
            }
            handlers[++step].onMessage(message);
            if (handlers.length == 3 || !delivery.mayGoOn()) {
                return delivery.endedAt(list, step);
            }
            handlers[++step].onMessage(message);
            if (handlers.length == 4 || !delivery.mayGoOn()) {
                return delivery.endedAt(list, step);
            }
            handlers[++step].onMessage(message);
            if (handlers.length == 5 || !delivery.mayGoOn()) {
                return delivery.endedAt(list, step);
            }
            handlers[++step].onMessage(message);
        } catch (Throwable thrown) {
            return delivery.failedAt(list, step, thrown);
        }
        return (handlers.length > step + 1 && delivery.mayGoOn())
                ? callFrom(step + 1, list, delivery, message)
                : delivery.endedAt(list, step);
    }
}
