/**
 * The tree of an inbox's scopes: what they subscribe to, what they own, and how they are switched off, paused and closed.
 *
 * <p>Any thread may change the tree, under the inbox's lock, which is the {@code ScopeTree}. A change puts subscribers on
 * the routes or takes them off, and steps the routes' version, so the draining thread notices it before its next call of
 * a handler. No user code runs under the lock.
 *
 * <p>For example, closing a level ends the subscriptions of the level and its entities, waits for a handler that another
 * thread is running, and then closes the level's textures, newest first.
 */
@NullMarked
package io.tickbus.internal.scope;

import org.jspecify.annotations.NullMarked;
