/**
 * Remembers why each message was posted, and when it was handled. A bus without {@code tracing} has none of this.
 *
 * <p>Each message gets the next number from the bus's {@code Tracer}, and a place under that number in {@code Posts}, a
 * ring of the last n. The number travels in the message, so it reaches workers, paused scopes and late subscribers with no help.
 * Each handler is wrapped in a {@code Witness}, which tells the thread's {@code Lane} what is being handled while it runs.
 * A post notes that as its cause, and a {@code Chain} follows the causes back.
 *
 * <p>For example, a key press is message 7. Its handler posts a shot, which is message 8 with cause 7. A worker's handler
 * of the shot posts a hit, 9 with cause 8. Asked about the hit, the chain reads 9, 8 and 7, and 7 has no cause.
 *
 * <p>A timer may outwait the ring, so {@code TimerChains} copies its chain when it is set. For a timeline of it all, each
 * inbox has a turn, {@code Spans}, which notes when its drains and messages begin and end.
 *
 * <p>Everything is overwritten in place and nobody waits for a reader. So a reader copies first, and then checks that
 * what it copied is still there. Only numbers and names are kept, never a handler, a thread or a message's contents.
 */
@NullMarked
package io.tickbus.internal.trace;

import org.jspecify.annotations.NullMarked;
