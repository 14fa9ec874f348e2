/** Draining, workers, scopes and subscriptions. Start at {@link io.tickbus.internal.inbox.Drain}. */
@NullMarked
package io.tickbus.internal.inbox;

import org.jspecify.annotations.NullMarked;
