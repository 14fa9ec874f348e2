package io.tickbus.internal.scope;

import io.tickbus.internal.monitor.Failures;
import io.tickbus.internal.scope.Ownership.Holdings;
import io.tickbus.internal.scope.Ownership.Owned;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Closes a scope, in three steps. It ends the subscriptions of the scope and all below it. It waits for a handler that
 * another thread is running. Then it closes the resources, newest first, as nested try-with-resources statements would.
 *
 * <p>Each thing leaves its scope only as it is dealt with, so a close that runs out of memory or stack can be called
 * again. A resource that is itself a scope is closed in the same loop, so a chain of any length needs no stack.
 */
public final class Closing {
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
    public static void close(ScopeNode scope, @Nullable RuntimeException earlier, long patienceNanos) {
        Throwable first = earlier;
        Closing closing = null;
        try {
            closing = begin(scope, null, patienceNanos);
            while (closing != null) {
                Owned owned = closing.next();
                if (owned == null) {
                    closing.root.closing = false;
                    closing = closing.outer;
                } else if (owned.resource instanceof ScopeNode inner && !inner.hasOwnClose()) {
                    Closing nested = inner.endedBy == closing.root
                            ? null // it is a child too, and has its turn as one
                            : begin(inner, closing, inner.tree.bus.closeNanos());
                    if (nested == null) {
                        closing.root.tree.bus.ownership().remove(owned);
                    } else {
                        closing = nested;
                    }
                } else if (closing.root.tree.bus.ownership().remove(owned)) {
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
        ScopeTree tree = scope.tree;
        Closing closing = new Closing(scope, outer);
        Holdings holdings = endAndSurvey(scope);
        closing.guardsResources = holdings == Holdings.RESOURCES || (outer != null && outer.guardsResources);
        if (closing.guardsResources || holdings == Holdings.SCOPES) {
            VarHandle.fullFence(); // the version is stored before the owner is read; a drain does the reverse
            long version = tree.routes.version();
            if (!tree.awaitHandlersBefore(version, patienceNanos)) {
                tree.closeLater(scope);
                if (!tree.awaitHandlersBefore(version, 0)) {
                    return null;
                }
            }
        }
        synchronized (tree) {
            if (scope.closing) {
                return null;
            }
            scope.closing = true;
            return closing;
        }
    }

    /** Takes the first step alone. */
    public static void endSubscriptions(ScopeNode root) {
        endAndSurvey(root);
    }

    /** Takes the first step, and returns what is left that a handler could be using. */
    private static Holdings endAndSurvey(ScopeNode root) {
        ScopeTree tree = root.tree;
        Holdings holdings = Holdings.NOTHING;
        synchronized (tree) {
            if (root.parent == null) {
                tree.close();
            }
            for (ScopeNode scope = root; scope != null; scope = scope.nextWithin(root)) {
                scope.end();
                scope.endedBy = root;
                if (holdings != Holdings.RESOURCES && scope.newestOwned != null) {
                    Holdings own = tree.bus.ownership().holdingsOf(scope);
                    holdings = own == Holdings.NOTHING ? holdings : own;
                }
            }
            for (ScopeNode scope = root;
                    scope != null && tree.keeper.pausedScopes > 0;
                    scope = scope.nextWithin(root)) {
                Switching.endPause(scope);
            }
            tree.routes.touch(); // a scope with no subscription left may still have a handler running
        }
        if (root.parent == null) {
            tree.afterClose();
        }
        return holdings;
    }

    /** Returns the next resource to close, and takes the scopes that it finds empty out of the tree. */
    private @Nullable Owned next() {
        synchronized (root.tree) {
            while (true) {
                Owned owned = at.newestOwned;
                ScopeNode child = at.newestChild;
                if (owned != null && (child == null || owned.serial > child.serial)) {
                    return owned;
                }
                if (child != null) {
                    at = child;
                    continue;
                }
                root.tree.bus.ownership().owners.releasePart(at);
                at.leaveParent();
                if (at == root || at.parent == null) {
                    return null;
                }
                at = at.parent;
            }
        }
    }
}
