package io.tickbus.internal.deliver;

import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.ValueHandler;
import io.tickbus.internal.schema.Envelope;
import org.jspecify.annotations.Nullable;

/** Hands on only a message's value. Its route sees to it that there is one, and of the right class. */
public record ValueAdapter(ValueHandler<Object> source) implements Handler<Object>, Adapter {
    @Override
    public void onMessage(Message<Object> message) throws Exception {
        source.onValue(valueOf(message));
    }

    /** Tells whether there are handlers, and all are of this kind or witnesses of one. */
    public static boolean areAll(Handler<?>[] handlers) {
        for (Handler<?> handler : handlers) {
            if (!(Witness.behind(handler) instanceof ValueAdapter)) {
                return false;
            }
        }
        return handlers.length > 0;
    }

    @SuppressWarnings("unchecked") // no array of a generic type can be made
    static ValueHandler<Object> @Nullable [] sourcesOf(Handler<Object>[] handlers) {
        if (!areAll(handlers)) {
            return null;
        }
        ValueHandler<Object>[] sources = (ValueHandler<Object>[]) new ValueHandler<?>[handlers.length];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = ((ValueAdapter) Witness.behind(handlers[i])).source;
        }
        return sources;
    }

    /** As {@link Message#value}, without the checks that a route has made already. */
    @SuppressWarnings("NullAway") // a value is never null
    public static Object valueOf(Message<Object> message) {
        return ((Envelope<Object>) message).object(0);
    }
}
