package io.tickbus;

import io.tickbus.internal.inbox.LoopInbox;
import java.util.concurrent.TimeUnit;

/**
 * Receives on the thread that drains it, typically the game loop. It holds every message posted since it was opened,
 * wanted or not, so it must be drained or closed; {@link InboxBuilder#only} narrows that to some topics.
 *
 * <p>Any thread may drain, one at a time: an overlapping or nested drain throws {@link IllegalStateException}. If a
 * handler throws and no {@linkplain Bus.Builder#onError onError} takes the failure, the message's other handlers run,
 * the drain throws {@link HandlerException}, and the next drain resumes at the next message.
 */
public sealed interface Inbox extends Scope permits LoopInbox {
    /** Returns the name that it was opened with. */
    String name();

    /**
     * Delivers every message whose post returned before this call. It then goes on with newer ones until none waits or
     * it has taken {@linkplain Bus.Builder#capacity capacity} of them, so that handlers which answer each other cannot
     * freeze a frame. It waits for a thread that is in the middle of posting.
     *
     * @return how many messages it took, wanted or not, with those that resumed scopes and retained subscriptions got
     */
    int drain();

    /** As {@link #drain()}, but takes at most {@code limit} messages and leaves the rest for the next call. */
    int drain(int limit);

    /** As {@link #drain()}, but starts no message after the first, and does not wait, once the time is up. */
    int drainFor(long timeout, TimeUnit unit);

    /** Returns the messages that it has yet to take, wanted or not. Any thread may ask, and it allocates nothing. */
    long backlog();

    /** Closes it as a {@link Scope}, and drops its backlog. A later drain returns 0, and the name is free again. */
    @Override
    void close();
}
