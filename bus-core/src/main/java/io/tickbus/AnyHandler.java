package io.tickbus;

/** Receives the messages of every topic, and tells them apart by {@link Message#is} and {@link Message#as}. */
@FunctionalInterface
public interface AnyHandler {
    /**
     * Runs as a {@link Handler} does.
     *
     * @param message valid until this call returns
     * @throws Exception which is reported as a {@link HandlerException}; the other handlers still run
     */
    void onMessage(Message<?> message) throws Exception;
}
