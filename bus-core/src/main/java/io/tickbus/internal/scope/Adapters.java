package io.tickbus.internal.scope;

import io.tickbus.AnyHandler;
import io.tickbus.Handler;
import io.tickbus.Message;
import io.tickbus.internal.deliver.Adapter;
import io.tickbus.internal.util.Checks;

/** Makes a {@link Handler} of whatever a scope is given, so that the routes know one type. */
final class Adapters {
    private Adapters() {}

    @SuppressWarnings("unchecked") // its route sees to it that it gets only its own topic
    static Handler<Object> of(Handler<?> handler) {
        return (Handler<Object>) Checks.given(handler, "handler");
    }

    static Handler<Object> ofAny(AnyHandler handler) {
        return new OfAny(Checks.given(handler, "handler"));
    }

    static Handler<Object> ofAction(Runnable action) {
        return new OfAction(Checks.given(action, "action"));
    }

    private record OfAny(AnyHandler source) implements Handler<Object>, Adapter {
        @Override
        public void onMessage(Message<Object> message) throws Exception {
            source.onMessage(message);
        }
    }

    private record OfAction(Runnable source) implements Handler<Object>, Adapter {
        @Override
        public void onMessage(Message<Object> none) {
            source.run();
        }
    }
}
