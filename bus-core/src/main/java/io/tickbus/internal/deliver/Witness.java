package io.tickbus.internal.deliver;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.internal.ring.Payload;

/**
 * Stands before a handler, and makes it and its message the cause of what the thread posts meanwhile. A turn could learn
 * of each handler only on the careful way, which costs more than all the rest of tracing.
 */
public record Witness(Handler<Object> source, int number, Drainer drainer) implements Handler<Object>, Adapter {
    /** Tells the witnesses of one inbox which thread calls them. */
    public interface Drainer {
        Handling handling();
    }

    /** Returns the handler that a witness stands before, or any other as it is. */
    public static Handler<?> behind(Handler<?> handler) {
        return handler instanceof Witness witness ? witness.source : handler;
    }

    @Override
    public void onMessage(Message<Object> message) throws Exception {
        Handling thread = drainer.handling();
        long outerCause = thread.cause;
        int outerHandler = thread.handler;
        thread.cause = ((Payload) message).traceNumber(); // an afterDrain action's message is empty, and has none
        thread.handler = number;
        try {
            source.onMessage(message);
        } finally {
            thread.cause = outerCause;
            thread.handler = outerHandler;
        }
    }
}
