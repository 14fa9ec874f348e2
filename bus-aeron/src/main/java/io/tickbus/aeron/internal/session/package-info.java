/**
 * What a bridge's thread does: meeting peers, and carrying messages between them and the bus.
 *
 * <p>The {@code Pump} is that thread. It runs a {@code Listener} or a {@code Connector}, which has a {@code Peer} for
 * each connection. A peer writes through its {@code Link} and reads through its {@code Inlet}. The {@code Door} decides
 * who gets in, the {@code Roster} tells the game who has, and {@code Home} holds all that the peers share. Over
 * UDP, a pump that has had nothing to do for a while takes a {@code Sleep}.
 *
 * <p>Outwards, the {@code Outbox} drains an inbox of the bridge's own. Each topic's {@code Audience} asks the filters,
 * and hands the message to each {@code Recipient}, whose {@code RowsOut} packs it into frames. A peer that has just
 * joined first gets the retained values from its {@code CatchUp}, while its messages wait in its queue.
 *
 * <p>Inwards, {@code RowsIn} reads a peer's rows, for as long as the bus has room. Each topic's {@code Entrance} asks
 * the filters, and what passes is posted in batches as the peer's {@code Arrivals}.
 *
 * <p>For example, ada posts a move that her server passes on. It goes from her outbox to the server's entrance, onto the
 * server's bus with her name as its origin, and from that bus's outbox to everyone in the audience but her.
 */
@NullMarked
package io.tickbus.aeron.internal.session;

import org.jspecify.annotations.NullMarked;
