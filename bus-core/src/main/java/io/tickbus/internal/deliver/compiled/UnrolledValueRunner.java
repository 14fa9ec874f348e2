package io.tickbus.internal.deliver.compiled;

import io.tickbus.Message;
import io.tickbus.ValueHandler;
import io.tickbus.internal.deliver.BatchHandler;
import io.tickbus.internal.deliver.CallList;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.ListRunner;
import io.tickbus.internal.deliver.ValueAdapter;
import io.tickbus.internal.ring.Slot;
import java.util.Objects;

/**
 * The template for a list of {@link ValueAdapter}s alone, and otherwise like {@link UnrolledRunner}. An adapter's one call
 * site meets every such handler of the game, so this one calls past the adapters, from sites of its own.
 */
final class UnrolledValueRunner extends ListRunner {
    UnrolledValueRunner() {
        super(Sort.VALUES);
    }

    @Override
    public long run(CallList list, BatchHandler batch, Slot first, long start) {
        int header = first.header();
        long sequence = start;
        for (Slot slot = first; slot != null; slot = batch.nextLike(header, ++sequence)) {
            Object value = batch.takeValue(slot, sequence);
            if (value == null) {
                return STOPPED;
            }
            if (!callWith(list, batch.delivery, value)) {
                batch.message.clear();
                return batch.unlessFailed(sequence);
            }
        }
        return sequence - 1;
    }

    @Override
    public boolean call(CallList list, Delivery delivery, Message<Object> message) {
        return callWith(list, delivery, ValueAdapter.valueOf(message));
    }

    /** Returns false if others had to finish the message. They read the value from it, so only then is it put there. */
    private static boolean callWith(CallList list, Delivery delivery, Object value) {
        ValueHandler<Object>[] handlers = Objects.requireNonNull(list.valueHandlers);
        int step = 0;
        delivery.beforeCall();
        try {
            handlers[0].onValue(value);
            if (handlers.length > 1 && delivery.mayGoOn()) {
                handlers[++step].onValue(value);
            }
            if (handlers.length > 2 && delivery.mayGoOn()) {
                handlers[++step].onValue(value);
            }
            if (handlers.length > 3 && delivery.mayGoOn()) {
                handlers[++step].onValue(value);
            }
            if (handlers.length > 4 && delivery.mayGoOn()) {
                handlers[++step].onValue(value);
            }
            if (handlers.length > 5 && delivery.mayGoOn()) {
                handlers[++step].onValue(value);
            }
        } catch (Throwable thrown) {
            delivery.message.putObject(0, value);
            return delivery.failedAt(list, step, thrown);
        }
        return (handlers.length == step + 1 && delivery.isCurrent()) || finish(list, delivery, step, value);
    }

    private static boolean finish(CallList list, Delivery delivery, int step, Object value) {
        delivery.message.putObject(0, value);
        if (list.handlers.length > step + 1 && delivery.mayGoOn()) {
            callFrom(step + 1, list, delivery, delivery.message);
        } else {
            delivery.endedAt(list, step);
        }
        return false;
    }
}
