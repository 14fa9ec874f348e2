package io.tickbus.internal.deliver.compiled;

import com.lmax.disruptor.Sequence;
import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.internal.deliver.BatchHandler;
import io.tickbus.internal.deliver.CallList;
import io.tickbus.internal.deliver.Delivery;
import io.tickbus.internal.deliver.ListRunner;
import io.tickbus.internal.ring.Columns;
import io.tickbus.internal.ring.Run;
import io.tickbus.internal.ring.Slot;
import io.tickbus.internal.route.Routes;
import io.tickbus.internal.schema.Envelope;

/**
 * The template that {@link RunnerClasses} copies. Each of the first handlers has a call site of its own here, so in a
 * copy that always meets the same classes the JIT finds one class at each site, and inlines it. C2 inlines {@link #callAll}
 * into the loops only while it is under 325 bytes of bytecode, which a test pins.
 */
final class UnrolledRunner extends ListRunner {
    UnrolledRunner() {
        super(Sort.PLAIN);
    }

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

    /** This is {@link BatchHandler#take} written out, since each fence would have the JIT load its parts again. */
    @Override
    public long runDense(CallList list, BatchHandler batch, int header, long topicId, long start, long end) {
        Handler<Object>[] handlers = list.handlers;
        Delivery delivery = batch.delivery;
        Envelope<Object> message = batch.message;
        Routes routes = batch.routes;
        Sequence position = batch.position;
        long version = delivery.version();
        Columns run = batch.columns();
        long[] targets = run.targets;
        int[] words = run.words;
        int from = run.indexOf(start);
        int to = from + (int) (end - start + 1);
        long origin = start - from;
        for (int index = from; index < to; index++) {
            long target = targets[index];
            long word0 = Run.word0(words, index);
            long word1 = Run.word1(words, index);
            if (!routes.isStillAt(version)) {
                return STOPPED;
            }
            position.set(origin + index);
            message.putHead(header, topicId, target, word0, word1);
            if (!callAll(list, handlers, delivery, message, routes, version)) {
                return batch.unlessFailed(origin + index);
            }
        }
        return end;
    }

    @Override
    public boolean call(CallList list, Delivery delivery, Message<Object> message) {
        return callAll(list, list.handlers, delivery, delivery.message, delivery.routes, delivery.version());
    }

    private static boolean callAll(
            CallList list,
            Handler<Object>[] handlers,
            Delivery delivery,
            Envelope<Object> message,
            Routes routes,
            long version) {
        int step = 0;
        delivery.beforeCall();
        try {
            handlers[0].onMessage(message);
            if (handlers.length > 1 && delivery.mayGoOn(message, routes, version)) {
                handlers[++step].onMessage(message);
            }
            if (handlers.length > 2 && delivery.mayGoOn(message, routes, version)) {
                handlers[++step].onMessage(message);
            }
            if (handlers.length > 3 && delivery.mayGoOn(message, routes, version)) {
                handlers[++step].onMessage(message);
            }
            if (handlers.length > 4 && delivery.mayGoOn(message, routes, version)) {
                handlers[++step].onMessage(message);
            }
            if (handlers.length > 5 && delivery.mayGoOn(message, routes, version)) {
                handlers[++step].onMessage(message);
            }
        } catch (Throwable thrown) {
            return delivery.failedAt(list, step, thrown);
        }
        return (handlers.length > step + 1 && delivery.mayGoOn())
                ? callFrom(step + 1, list, delivery, message)
                : routes.version() == version || delivery.endedAt(list, step);
    }
}
