package io.tickbus;

/**
 * Receives the messages of one topic.
 *
 * @param <T> the topic's type
 */
@FunctionalInterface
public interface Handler<T> {
    /**
     * Runs on the thread that drains, never beside another handler of the same inbox or worker.
     *
     * @param message valid until this call returns
     * @throws Exception which is reported as a {@link HandlerException}; the other handlers still run
     */
    void onMessage(Message<T> message) throws Exception;
}
