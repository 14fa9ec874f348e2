package io.tickbus.internal.scope;

import io.tickbus.internal.kept.Keeper;
import io.tickbus.internal.kept.Pausable;

/** Enables, disables, pauses and resumes a scope, and has its children follow. The caller holds the inbox's lock. */
final class Switching {
    private Switching() {}

    /** A call that an error cuts short may be repeated. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    static void change(ScopeNode top, boolean enabled, boolean paused) {
        if (top.closed || (top.enabled == enabled && top.paused == paused && !top.unsettled)) {
            return;
        }
        ScopeTree tree = top.tree;
        // The inbox counts as paused first and last, so that no drain skips the question while the answer changes.
        tree.keeper.pausedScopes += top.paused || top.unsettled ? 0 : 1;
        boolean repeated = top.unsettled;
        top.unsettled = true;
        top.enabled = enabled;
        top.paused = paused;
        tree.routes.touch();
        for (ScopeNode scope = top; scope != null; scope = scope.nextWithin(top)) {
            inheritPause(scope);
            inheritListening(scope, repeated);
        }
        top.unsettled = false;
        tree.keeper.pausedScopes -= paused ? 0 : 1;
        tree.routes.touch();
    }

    private static void inheritPause(ScopeNode scope) {
        Keeper keeper = scope.tree.keeper;
        Pausable above = scope.parent == null ? null : scope.parent.pausedBy();
        Pausable holder = above == null && scope.paused ? scope : above;
        if (holder == null && scope.pausedBy() != null && scope.isOwed()) {
            for (ScopedSubscriber each = scope.newestSubscriber; each != null; each = each.older) {
                keeper.release(each);
            }
        }
        keeper.hold(scope, holder);
    }

    private static void inheritListening(ScopeNode scope, boolean repeated) {
        boolean listening = scope.enabled && (scope.parent == null || scope.parent.isListening());
        if (listening != scope.isListening() || repeated) {
            scope.setListening(listening);
            for (ScopedSubscriber each = scope.newestSubscriber; each != null; each = each.older) {
                scope.tree.keeper.changes.switched(each, listening);
                scope.tree.routes.change(each, listening);
            }
        }
    }

    /** Follows the end of all a closing scope's children, whom a delivery would otherwise no longer find paused. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // under the lock
    static void endPause(ScopeNode scope) {
        if (scope.paused || scope.unsettled) {
            scope.paused = scope.unsettled = false;
            scope.tree.keeper.pausedScopes--;
        }
    }
}
