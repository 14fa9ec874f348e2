/** Frames between two processes, carried by Aeron: addresses, drivers and streams. It knows nothing of buses. */
@NullMarked
package io.tickbus.aeron.internal.transport;

import org.jspecify.annotations.NullMarked;
