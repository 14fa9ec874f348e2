/**
 * Where an inbox's messages come from, and how far it may go. This is one of the engine's three seams.
 *
 * <p>A drain asks its {@code Source} for the last message that it may take, takes the stretch up to there through the
 * source's reader, and says when it has finished. The plain source is the bus's ring. One feature extends it to read a
 * queue of its own ({@code only}), and another gives it a {@code Brake} that holds it behind other inboxes ({@code
 * after}). Messages that an inbox has taken and still owes to some of its handlers are its {@code Arrears}, which come
 * before the source's next message.
 *
 * <p>For example, with 10 messages posted and an upstream inbox that has finished 6, {@code claimed()} is 9 and {@code
 * limit()} is 5, so a drain takes six and returns.
 */
@NullMarked
package io.tickbus.internal.source;

import org.jspecify.annotations.NullMarked;
