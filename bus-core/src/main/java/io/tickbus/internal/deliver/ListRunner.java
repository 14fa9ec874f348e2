package io.tickbus.internal.deliver;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.internal.ring.Slot;

/** Calls the handlers of a list, of which there is at least one. This is the plain one, a loop. */
public class ListRunner extends Runner {
    public static final ListRunner PLAIN = new ListRunner(Sort.PLAIN);

    /** The sorts of message that a {@link #run} can be for. */
    protected enum Sort {
        /** Those that are not unusual. */
        PLAIN,
        /** Those of a value topic, with nothing else unusual. */
        VALUES,
        /** Any but a forget or a run, while one turn looks on. */
        WATCHED
    }

    final Sort takes;

    protected ListRunner(Sort takes) {
        this.takes = takes;
    }

    @Override
    public long run(CallList list, BatchHandler batch, Slot first, long sequence) {
        if (!batch.take(first, sequence)) {
            return STOPPED;
        }
        return call(list, batch.delivery, batch.message) ? sequence : batch.unlessFailed(sequence);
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
