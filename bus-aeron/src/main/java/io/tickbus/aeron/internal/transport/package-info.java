/**
 * Frames between two processes, carried by Aeron. It knows nothing of buses.
 *
 * <p>A {@code Transport} is an Aeron client, and usually an {@code EmbeddedDriver}, whose files lie in a folder that a
 * {@code Claim} keeps for as long as the process lives. A connection is an {@code Outgoing} and an {@code Incoming}
 * stream, on the channels that the {@code Address} gives. A quiet bridge waits on the driver's {@code Sockets}. The
 * rest keeps the machine from harming the driver: {@code Space} a full memory, {@code GuardedEndpoint} a stray packet,
 * and {@code LaggingClock} a step of the clock.
 */
@NullMarked
package io.tickbus.aeron.internal.transport;

import org.jspecify.annotations.NullMarked;
