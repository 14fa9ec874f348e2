package io.tickbus.internal.deliver.compiled;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.internal.deliver.BatchHandler;
import io.tickbus.internal.deliver.CallList;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.Handling;
import io.tickbus.internal.deliver.ListRunner;
import io.tickbus.internal.deliver.Turn;
import io.tickbus.internal.deliver.Witness;
import io.tickbus.internal.ring.Slot;

/**
 * The template for a list of {@link Witness}es, and otherwise like {@link UnrolledRunner}. A witness's one call site meets
 * every handler of the game, so this one does their work itself and calls past them, from sites of its own.
 */
final class UnrolledWitnessRunner extends ListRunner {
    /** The same loop as the inherited one, so that {@link #call} is inlined into it. */
    @Override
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

    @Override
    public boolean call(CallList list, Delivery delivery, Message<Object> message) {
        Handler<Object>[] handlers = list.handlers;
        Handling thread = ((Witness) handlers[0]).drainer().handling();
        long outerCause = thread.cause;
        int outerHandler = thread.handler;
        int step = 0;
        delivery.beforeCall();
        try {
            try {
                thread.cause = delivery.message.traceNumber();
                enter(handlers[0], thread).onMessage(message);
                if (handlers.length > 1 && delivery.mayGoOn()) {
                    enter(handlers[++step], thread).onMessage(message);
                }
                if (handlers.length > 2 && delivery.mayGoOn()) {
                    enter(handlers[++step], thread).onMessage(message);
                }
                if (handlers.length > 3 && delivery.mayGoOn()) {
                    enter(handlers[++step], thread).onMessage(message);
                }
            } finally {
                thread.cause = outerCause;
                thread.handler = outerHandler;
            }
        } catch (Throwable thrown) {
            return delivery.failedAt(list, step, thrown);
        }
        return (handlers.length > step + 1 && delivery.mayGoOn())
                ? callFrom(step + 1, list, delivery, message)
                : delivery.endedAt(list, step);
    }

    private static Handler<Object> enter(Handler<Object> handler, Handling thread) {
        Witness witness = (Witness) handler;
        thread.handler = witness.number();
        return witness.source();
    }
}
