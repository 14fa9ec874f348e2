package io.tickbus;

/**
 * Receives the events of one class, or of a sealed family of them.
 *
 * @param <T> the events' type
 */
@FunctionalInterface
public interface ValueHandler<T> {
    /**
     * Runs on the thread that drains, never beside another handler of the same inbox or worker.
     *
     * @param event the very object that was posted, which may be kept
     * @throws Exception which is reported as a {@link HandlerException}; the other handlers still run
     */
    void onValue(T event) throws Exception;
}
