package io.tickbus.internal.deliver;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.ValueHandler;
import io.tickbus.internal.schema.Envelope;

/** Hands on only a message's value. Its route sees to it that there is one, and of the right class. */
public record ValueAdapter(ValueHandler<Object> source) implements Handler<Object>, Adapter {
    @Override
    public void onMessage(Message<Object> message) throws Exception {
        source.onValue(valueOf(message));
    }

    /** As {@link Message#value}, without the checks that a route has made already. */
    @SuppressWarnings("NullAway") // a value is never null
    public static Object valueOf(Message<Object> message) {
        return ((Envelope<Object>) message).object(0);
    }
}
