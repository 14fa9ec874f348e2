package io.tickbus.internal.deliver;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.internal.ring.Slot;

/** Calls the handlers of a list, of which there is at least one. This is the plain one, a loop. */
public class ListRunner extends Runner {
    public static final ListRunner PLAIN = new ListRunner();

    protected ListRunner() {}

    /** Tells whether its {@link #run} is for the messages of a value topic, and not for plain ones. */
    protected boolean takesValues() {
        return false;
    }

    @Override
    public long run(CallList list, BatchHandler batch, Slot first, long sequence) {
        if (!batch.take(first, sequence)) {
            return STOPPED;
        }
        return call(list, batch.delivery, batch.message) ? sequence : batch.unlessFailed(sequence);
    }

    /** As {@link #run}, for any message but a forget, while one turn looks on. */
    public long runWatched(Turn onlooker, CallList list, BatchHandler batch, Slot first, long start) {
        Delivery delivery = batch.delivery;
        int header = first.header();
        long sequence = start;
        for (Slot slot = first; slot != null; slot = batch.nextLike(header, ++sequence)) {
            if (!batch.takeWhole(slot, sequence)) {
                return STOPPED;
            }
            if (delivery.beginWatched(onlooker)) {
                call(list, delivery, delivery.message);
            }
            onlooker.end(delivery);
            delivery.message.clear();
            if (batch.unlessFailed(sequence) == STOPPED) {
                return STOPPED;
            }
        }
        return sequence - 1;
    }

    /**
     * Delivers the message to all who are to get it.
     *
     * @return false if that took the careful way, where a handler may have failed
     */
    public boolean call(CallList list, Delivery delivery, Message<Object> message) {
        delivery.lists.warm(list, delivery.message.header);
        delivery.beforeCall();
        return callFrom(0, list, delivery, message);
    }

    protected static boolean callFrom(int first, CallList list, Delivery delivery, Message<Object> message) {
        Handler<Object>[] handlers = list.handlers;
        int step = first;
        try {
            handlers[step].onMessage(message);
            while (step + 1 < handlers.length && delivery.mayGoOn()) {
                handlers[++step].onMessage(message);
            }
        } catch (Throwable thrown) {
            return delivery.failedAt(list, step, thrown);
        }
        return delivery.endedAt(list, step);
    }
}
