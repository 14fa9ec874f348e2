package io.tickbus;

import io.tickbus.internal.scope.FamilySubscription;
import io.tickbus.internal.scope.ScopedSubscriber;

/** A handler's place in a {@link Scope}. Keeping it is optional, since closing the scope closes it too. */
public sealed interface Subscription extends AutoCloseable permits ScopedSubscriber, FamilySubscription {
    /**
     * Ends the subscription, from any thread and without waiting. The handler gets no further call, not even for the
     * message being delivered. Only a call already starting on another thread may still run, and {@link Worker#flush}
     * waits that out.
     */
    @Override
    void close();
}
