/**
 * The queue under a bus: a chain of Disruptor rings that many threads publish to and many readers read. It knows
 * nothing of topics, handlers or inboxes. Start at {@link io.tickbus.internal.ring.RingChain}.
 */
@NullMarked
package io.tickbus.internal.ring;

import org.jspecify.annotations.NullMarked;
