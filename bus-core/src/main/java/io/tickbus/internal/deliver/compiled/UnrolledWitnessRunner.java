package io.tickbus.internal.deliver.compiled;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.ValueHandler;
import io.tickbus.internal.deliver.BatchHandler;
import io.tickbus.internal.deliver.CallList;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.Handling;
import io.tickbus.internal.deliver.ListRunner;
import io.tickbus.internal.deliver.Turn;
import io.tickbus.internal.deliver.ValueAdapter;
import io.tickbus.internal.deliver.Witness;
import io.tickbus.internal.ring.Slot;

/**
 * The template for a list of {@link Witness}es, and otherwise like {@link UnrolledRunner}. A witness's one call site meets
 * every handler of the game, so this one does their work itself and calls past them, from sites of its own.
 */
final class UnrolledWitnessRunner extends ListRunner {
    UnrolledWitnessRunner() {
        super(Sort.WATCHED);
    }

    /** The same loop as that of {@code Runner.Watched}, so that each copy has {@link #call} inlined into it. */
    @Override
    public long run(CallList list, BatchHandler batch, Slot first, long start) {
        Delivery delivery = batch.delivery;
        Turn onlooker = delivery.plan.onlooker;
        int header = first.header();
        long sequence = start;
        for (Slot slot = first; slot != null; slot = batch.nextLike(header, ++sequence)) {
            if (onlooker == null || !batch.takeWhole(slot, sequence)) {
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
        ValueHandler<Object>[] valueHandlers = list.valueHandlers;
        return valueHandlers == null ? callAll(list, delivery, message) : callWith(list, valueHandlers, delivery);
    }

    private static boolean callAll(CallList list, Delivery delivery, Message<Object> message) {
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
        return finish(list, delivery, step);
    }

    /** The same, past the {@link ValueAdapter}s too. */
    private static boolean callWith(CallList list, ValueHandler<Object>[] called, Delivery delivery) {
        Handler<Object>[] handlers = list.handlers;
        Object value = ValueAdapter.valueOf(delivery.message);
        Handling thread = ((Witness) handlers[0]).drainer().handling();
        long outerCause = thread.cause;
        int outerHandler = thread.handler;
        int step = 0;
        delivery.beforeCall();
        try {
            try {
                thread.cause = delivery.message.traceNumber();
                enter(handlers[0], thread);
                called[0].onValue(value);
                if (handlers.length > 1 && delivery.mayGoOn()) {
                    enter(handlers[++step], thread);
                    called[step].onValue(value);
                }
                if (handlers.length > 2 && delivery.mayGoOn()) {
                    enter(handlers[++step], thread);
                    called[step].onValue(value);
                }
                if (handlers.length > 3 && delivery.mayGoOn()) {
                    enter(handlers[++step], thread);
                    called[step].onValue(value);
                }
            } finally {
                thread.cause = outerCause;
                thread.handler = outerHandler;
            }
        } catch (Throwable thrown) {
            return delivery.failedAt(list, step, thrown);
        }
        return finish(list, delivery, step);
    }

    private static boolean finish(CallList list, Delivery delivery, int step) {
        return (list.handlers.length > step + 1 && delivery.mayGoOn())
                ? callFrom(step + 1, list, delivery, delivery.message)
                : delivery.endedAt(list, step);
    }

    /** Makes a witness's handler the one that is running, and returns it. */
    private static Handler<Object> enter(Handler<Object> handler, Handling thread) {
        Witness witness = (Witness) handler;
        thread.handler = witness.number();
        return witness.source();
    }
}
