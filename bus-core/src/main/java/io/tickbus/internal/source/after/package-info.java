/**
 * {@code after}: an inbox that takes a message only when other inboxes have finished with it.
 *
 * <p>The upstream inbox does nothing for each message. It already says how far it has taken, and all before the last one
 * taken are finished; at the end of a stretch it says that the last is too. The downstream inbox reads that through its
 * brake, {@code Upstreams}. For example, while the handlers of "physics" run message 7, "render" may take up to 6.
 */
@NullMarked
package io.tickbus.internal.source.after;

import org.jspecify.annotations.NullMarked;
