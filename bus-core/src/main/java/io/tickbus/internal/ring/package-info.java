/**
 * The queue, and nothing else: claim, publish, grow, seal and wake.
 *
 * <p>A poster claims the next slot of a Disruptor ring, copies its message there, and stamps the slot with its sequence.
 * A {@code Reader} goes through the stamped slots and says how far it has got. The {@code Tail} trails the slowest
 * reader, shows the slots to its followers, and gives them back to the posters. A ring that fills is sealed, and a
 * larger one carries on with the next sequence; those rings together are a {@code RingChain}.
 *
 * <p>For example, with a ring of 4 and a reader that has taken message 1, messages 2 to 5 fit. Posting message 6 seals
 * that ring at 5 and puts 6 in a ring of 8. The reader finishes the first ring and then crosses over.
 *
 * <p>A topic batch posts a {@code Run}: it claims a slot for each message, but copies them in bulk to {@code Columns}
 * beside the ring. {@code Ring.published} and {@code Ring.read} hide that, so only a reader that wants the speed need
 * know.
 */
@NullMarked
package io.tickbus.internal.ring;

import org.jspecify.annotations.NullMarked;
