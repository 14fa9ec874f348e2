package io.tickbus;

import io.tickbus.internal.scope.ScopeNode;
import java.util.concurrent.CompletableFuture;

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

    /**
     * Receives the events of a class, as {@link Publisher#post(Object)} posts them, whatever their target. A sealed type
     * stands for all the classes that it permits, to any depth. Any other class does not stand for its subclasses. For
     * the target, or to consume an event, {@link #subscribe} to {@link Topic#of(Class)} instead.
     *
     * @throws IllegalArgumentException as {@link Topic#family} does, or if the inbox does not take all of those topics
     */
    <T> Subscription on(Class<T> type, ValueHandler<? super T> handler);

    /** As {@link #on(Class, ValueHandler)}, for the events that are posted {@linkplain Draft#to to} one entity. */
    <T> Subscription on(Class<T> type, long target, ValueHandler<? super T> handler);

    /**
     * Receives the topic's {@linkplain Draft#retain retained} messages as they stood at the inbox's place in the order,
     * oldest first, and then every later message, with no gap and no repeat. They come with the next drain, with no new
     * post needed, to higher priorities first, and not before an {@linkplain InboxBuilder#after upstream} inbox has had them.
     */
    <T> Subscription subscribeRetained(Topic<T> topic, Handler<T> handler);

    /** As {@link #subscribeRetained(Topic, Handler)}, for one entity. */
    <T> Subscription subscribeRetained(Topic<T> topic, long target, Handler<T> handler);

    /**
     * Receives each {@link Bus#forget} of a topic in its place in the order, as a message with the target, if there was
     * one, and no contents. So a HUD can drop the row of a player who left. No other subscription sees forgets.
     *
     * <p>A forget is heard whether or not a value was retained. Its fields read as unset.
     */
    <T> Subscription subscribeForgets(Topic<T> topic, Handler<T> handler);

    /** Receives every message. */
    Subscription subscribeAll(AnyHandler handler);

    /** Receives the messages of every topic that are posted {@linkplain Draft#to to} one entity. */
    Subscription subscribeAll(long target, AnyHandler handler);

    /**
     * Receives each message of this inbox that no subscription to its topic or its target heard, after those of {@link
     * #subscribeAll(AnyHandler)}, which do not count even if they consume it. A paused subscription that keeps a message has heard it.
     */
    Subscription subscribeUnheard(AnyHandler handler);

    /**
     * Awaits the next message of a topic. The future completes with a copy, on the thread that drains, and is cancelled
     * when this scope closes, or the bus has closed and has nothing left for it. However it ends, it leaves nothing behind.
     */
    <T> CompletableFuture<Message<T>> next(Topic<T> topic);

    /** As {@link #next(Topic)}, for one entity. For a request and its reply, call this first and then post. */
    <T> CompletableFuture<Message<T>> next(Topic<T> topic, long target);

    /**
     * Marks the end of a batch: runs {@code action}, as a handler would run, after each drain that took something. So
     * that actions which post cannot keep a bus busy by themselves, a worker soon stops running them for messages that
     * such actions posted and that it did not hear, and {@link Bus#settle} runs them again only if a handler was called.
     */
    Subscription afterDrain(Runnable action);

    /** Opens a child scope, with this one's priority. */
    Scope newScope();

    /** Opens a child scope whose handlers run before all those of a lower priority. An inbox or worker has 0. */
    Scope newScope(int priority);

    /** Opens a child scope with a name, which errors and {@link Bus#explain} use. Names need not be unique. */
    Scope newScope(String name);

    /** Opens a child scope with both a {@linkplain #newScope(String) name} and a {@linkplain #newScope(int) priority}. */
    Scope newScope(String name, int priority);

    /**
     * Opens a child scope that, with its children, hears only the messages posted after this call. So a level can be
     * started again from inside a handler. A retained subscription there first gets the values as of this call.
     */
    Scope newScopeFromNow();

    /**
     * Has this scope and its children keep their messages, from the one being delivered on, until {@link #resume}. What
     * they keep is copied, and does not count in the bus's backlog. Past {@linkplain Bus.Builder#maxCapacity
     * maxCapacity} kept messages they skip the rest, which is reported once as a failure. They miss dispatches, and
     * their afterDrain actions do not run.
     *
     * <p>They get the same calls as with no pause, only later. So what a kept message's handler subscribes or enables in
     * these scopes gets the messages that followed it. Likewise, its {@link #subscribeRetained} gets the state as it
     * was then.
     *
     * <p>For that the inbox also remembers the messages behind each kept one that nobody wanted, with their objects:
     * {@linkplain Bus.Builder#capacity capacity} of them, and at least 1,024. They never count against the scope's
     * limit. Once they add up to 262,144, or {@code maxCapacity} if that is more, it remembers fewer behind each, and
     * logs a warning if that may have cost a subscription something. If more retained values change beyond that stretch
     * than it is long, a late {@code subscribeRetained} starts from the state as it is now.
     *
     * <p>A few things are not put off:
     *
     * <ul>
     *   <li>What a late handler posts joins the end of the order.
     *   <li>What is subscribed, closed, enabled or disabled from outside during the pause takes effect at once.
     *   <li>A late {@link Message#consume} cannot take a message back from a scope that was not paused. It stops only
     *       the kept calls that come after it in calling order.
     *   <li>A scope that a late handler opens with {@link #newScopeFromNow} hears no kept message.
     *   <li>{@link Bus#settle} does not wait for kept messages.
     *   <li>Timers go on. To pause them, advance their timeline by 0.
     * </ul>
     */
    void pause();

    /** Ends a {@link #pause}. The kept messages come in order, before any newer one and by the next drain. */
    void resume();

    /**
     * Switches a subsystem off or on. While a scope is disabled, it and its children skip messages, from the one being
     * delivered on, and do not get them later.
     */
    void setEnabled(boolean enabled);

    /**
     * Closes {@code resource} with this scope. If the scope is closed already, the resource is closed now and the call
     * throws. A resource that is Tickbus's own, such as a node or a timeline, is let go of as soon as it is closed.
     *
     * @return the resource
     */
    <C extends AutoCloseable> C own(C resource);

    /** Lets go of this very object without closing it. It does nothing if this scope does not own it. */
    void disown(AutoCloseable resource);

    /**
     * Closes the subscriptions of this scope and its children, then what they own, newest first. If resources throw,
     * the rest are still closed and the first failure is thrown, with the others suppressed; a checked one is wrapped in
     * an {@link IllegalStateException}.
     *
     * <p>If there are resources, and another thread is running a handler of this inbox, this first waits for that
     * handler. Past {@linkplain Bus.Builder#closeTimeout the timeout} it returns, and that thread closes them when its
     * drain ends. A handler that closes its own scope closes the resources there and then.
     */
    @Override
    void close();
}
