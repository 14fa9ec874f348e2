package io.tickbus.internal.inbox;

import io.tickbus.internal.inbox.Ownership.Holdings;
import io.tickbus.internal.inbox.Ownership.Owned;
import io.tickbus.internal.monitor.Failures;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Closes a scope, in three steps. It ends the subscriptions of the scope and all below it. It waits for a handler that
 * another thread is running. Then it closes the resources, newest first, as nested try-with-resources statements would.
 *
 * <p>Each thing leaves its scope only as it is dealt with, so a close that runs out of memory or stack can be called
 * again. A resource that is itself a scope is closed in the same loop, so a chain of any length needs no stack.
 */
final class Closing {
    private static final String FAILED = "a resource of this scope failed to close";

    private final ScopeNode root;
    /** The closing that met {@link #root} as a resource. */
    private final @Nullable Closing outer;

    private ScopeNode at;
    /** Whether this or an outer one has resources, which the handlers of an owned scope may be using too. */
    private boolean guardsResources;

    private Closing(ScopeNode root, @Nullable Closing outer) {
        this.root = root;
        this.outer = outer;
        at = root;
    }

    /**
     * Closes a scope, and then throws the first failure, which is {@code earlier} if there is one.
     *
     * @param patienceNanos how long to wait for a running handler, before leaving the resources to its thread
     */
    static void close(ScopeNode scope, @Nullable RuntimeException earlier, long patienceNanos) {
        Throwable first = earlier;
        Closing closing = null;
        try {
            closing = begin(scope, null, patienceNanos);
            while (closing != null) {
                Owned owned = closing.next();
                if (owned == null) {
                    closing.root.closing = false;
                    closing = closing.outer;
                } else if (owned.resource instanceof ScopeNode inner && !(inner instanceof ThreadWorker)) {
                    Closing nested = inner.endedBy == closing.root
                            ? null // it is a child too, and has its turn as one
                            : begin(inner, closing, inner.core.bus.closeNanos());
                    if (nested == null) {
                        Ownership.remove(owned);
                    } else {
                        closing = nested;
                    }
                } else if (Ownership.remove(owned)) {
                    first = closeResource(owned.resource, first);
                }
            }
        } finally {
            for (; closing != null; closing = closing.outer) {
                closing.root.closing = false;
            }
        }
        if (first != null) {
            Failures.rethrow(first, FAILED);
        }
    }

    /** Closes a resource that a closed scope refused, and throws the refusal. */
    static void refuse(AutoCloseable resource, RuntimeException refusal) {
        closeResource(resource, refusal);
        throw refusal;
    }

    private static @Nullable Throwable closeResource(AutoCloseable resource, @Nullable Throwable first) {
        try {
            resource.close();
            return first;
        } catch (Throwable failure) {
            if (failure instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            return Failures.suppress(first, failure);
        }
    }

    /** Takes the first two steps. Returns null if the third is another caller's. */
    private static @Nullable Closing begin(ScopeNode scope, @Nullable Closing outer, long patienceNanos) {
        InboxCore core = scope.core;
        Closing closing = new Closing(scope, outer);
        Holdings holdings = endSubscriptions(scope);
        closing.guardsResources = holdings == Holdings.RESOURCES || (outer != null && outer.guardsResources);
        if (closing.guardsResources || holdings == Holdings.SCOPES) {
            VarHandle.fullFence(); // the version is stored before the owner is read; a drain does the reverse
            long version = core.routes.version();
            if (!core.drain.awaitHandlersBefore(version, patienceNanos)) {
                core.drain.closeLater(scope);
                if (!core.drain.awaitHandlersBefore(version, 0)) {
                    return null;
                }
            }
        }
        synchronized (core) {
            if (scope.closing) {
                return null;
            }
            scope.closing = true;
            return closing;
        }
    }

    /** Takes the first step, and returns what is left that a handler could be using. */
    static Holdings endSubscriptions(ScopeNode root) {
        InboxCore core = root.core;
        Holdings holdings = Holdings.NOTHING;
        synchronized (core) {
            if (root.parent == null) {
                core.close();
            }
            for (ScopeNode scope = root; scope != null; scope = scope.nextWithin(root)) {
                scope.end();
                scope.endedBy = root;
                if (holdings != Holdings.RESOURCES && scope.newestOwned != null) {
                    Holdings own = Ownership.holdingsOf(scope);
                    holdings = own == Holdings.NOTHING ? holdings : own;
                }
            }
            for (ScopeNode scope = root; scope != null && core.pausedScopes > 0; scope = scope.nextWithin(root)) {
                scope.endPause();
            }
            core.routes.touch(); // a scope with no subscription left may still have a handler running
        }
        if (root.parent == null) {
            core.releaseTap();
        }
        return holdings;
    }

    /** Returns the next resource to close, and takes the scopes that it finds empty out of the tree. */
    private @Nullable Owned next() {
        synchronized (root.core) {
            while (true) {
                Owned owned = at.newestOwned == null ? null : Ownership.newestOf(at);
                ScopeNode child = at.newestChild;
                if (owned != null && (child == null || owned.serial > child.serial)) {
                    return owned;
                }
                if (child != null) {
                    at = child;
                    continue;
                }
                Ownership.releasePart(at);
                at.leaveParent();
                if (at == root || at.parent == null) {
                    return null;
                }
                at = at.parent;
            }
        }
    }
}
