package io.tickbus.internal.deliver;

/** A handler that only passes calls on. Errors and explanations name its source, which is what the user gave. */
public interface Adapter {
    Object source();

    static Object sourceOf(Object handler) {
        Object source = handler;
        while (source instanceof Adapter adapter) {
            source = adapter.source();
        }
        return source;
    }
}
