package io.tickbus.internal.trace;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.internal.deliver.Adapter;
import io.tickbus.internal.ring.Payload;

/**
 * Stands before a handler, and makes it and its message the cause of what the thread posts meanwhile. A turn could learn
 * of each handler only on the careful way, which costs more than all the rest of tracing.
 */
record Witness(Handler<Object> source, int number, Spans inbox) implements Handler<Object>, Adapter {
    @Override
    public void onMessage(Message<Object> message) throws Exception {
        Lane lane = inbox.lane;
        long outerCause = lane.cause;
        int outerHandler = lane.handler;
        lane.cause = ((Payload) message).traceNumber(); // an afterDrain action's message is empty, and has none
        lane.handler = number;
        try {
            source.onMessage(message);
        } finally {
            lane.cause = outerCause;
            lane.handler = outerHandler;
        }
    }
}
