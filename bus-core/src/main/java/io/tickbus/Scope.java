package io.tickbus;

/**
 * A group of subscriptions and resources that end together, such as those of a subsystem, a level or an entity.
 *
 * <p>Any thread may use a scope at any time, inside a handler too. A subscription starts with the next message that its
 * inbox takes, even one that is already queued. A message's handlers run by priority, then in the order subscribed.
 * Subscribing allocates, and adding anything to a closed scope throws {@link IllegalStateException}.
 */
public sealed interface Scope extends AutoCloseable permits Inbox, Worker, ScopeNode {
    /** Receives every message of a topic, whatever its target. */
    <T> Subscription subscribe(Topic<T> topic, Handler<T> handler);

    /** Receives the messages of a topic that are posted {@linkplain Draft#to to} one entity. */
    <T> Subscription subscribe(Topic<T> topic, long target, Handler<T> handler);

    /** Receives every message. */
    Subscription subscribeAll(AnyHandler handler);

    /** Receives the messages of every topic that are posted {@linkplain Draft#to to} one entity. */
    Subscription subscribeAll(long target, AnyHandler handler);

    /** Marks the end of a batch: runs {@code action}, as a handler would run, after each drain that took something. */
    Subscription afterDrain(Runnable action);

    /** Opens a child scope, with this one's priority. */
    Scope newScope();

    /** Opens a child scope whose handlers run before all those of a lower priority. An inbox or worker has 0. */
    Scope newScope(int priority);

    /**
     * Pauses or resumes a subsystem. While a scope is disabled, it and its children skip messages, from the one being
     * delivered on, and do not get them later.
     */
    void setEnabled(boolean enabled);

    /**
     * Closes {@code resource} with this scope. If the scope is closed already, the resource is closed now and the call
     * throws.
     *
     * @return the resource
     */
    <C extends AutoCloseable> C own(C resource);

    /**
     * Closes the subscriptions of this scope and its children, then what they own, newest first. If resources throw,
     * the rest are still closed and the first failure is thrown, with the others suppressed; a checked one is wrapped in
     * an {@link IllegalStateException}.
     */
    @Override
    void close();
}
