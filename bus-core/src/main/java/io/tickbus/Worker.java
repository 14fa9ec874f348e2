package io.tickbus;

import com.google.errorprone.annotations.CheckReturnValue;
import io.tickbus.internal.inbox.ThreadWorker;
import java.util.concurrent.TimeUnit;

/**
 * An inbox that is drained by a thread of its own. A failure that no {@linkplain Bus.Builder#onError onError} takes is
 * logged to the {@link System.Logger} {@code io.tickbus}, the first ten of each kind and then one a minute, and the
 * worker carries on. An interrupt that one handler leaves set is cleared before the next. It closes when its bus has closed and its backlog is done.
 *
 * <p>Its thread pins the class loader that started it, once a handler has loaded one of that loader's classes through
 * the context loader. If you unload plugins, give the bus a {@linkplain Bus.Builder#threadFactory thread factory}.
 */
public sealed interface Worker extends Scope permits ThreadWorker {
    /** Returns the name that it was started with. */
    String name();

    /** Returns the messages that it has yet to take, wanted or not. Any thread may ask, and it allocates nothing. */
    long backlog();

    /**
     * Waits until the worker has handled all that was posted before this call. What its handlers did is then visible
     * to the caller.
     *
     * @return false if the time ran out, or the worker closed without those messages
     * @throws IllegalStateException on the worker's own thread, or in a handler that it {@linkplain InboxBuilder#after follows}
     * @throws InterruptedException if the caller is interrupted before or while it waits
     */
    @CheckReturnValue
    boolean flush(long timeout, TimeUnit unit) throws InterruptedException;

    /**
     * Flushes, stops the thread and closes as a {@link Scope}. Called by one of its own handlers, it waits for nothing
     * and drops the backlog. Called by a handler that it follows, it drops that message and the later ones.
     *
     * @throws IllegalStateException if the worker is still busy after {@linkplain Bus.Builder#closeTimeout the
     *     timeout}; it is closed all the same, and its thread closes its resources and ends when the handler
     *     returns
     */
    @Override
    void close();
}
