/** What a bridge's thread does: meeting peers, and carrying messages between them and the bus. */
@NullMarked
package io.tickbus.aeron.internal.session;

import org.jspecify.annotations.NullMarked;
