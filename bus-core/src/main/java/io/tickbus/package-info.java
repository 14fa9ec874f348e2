/**
 * A message bus for games and simulations. Any thread posts, each subsystem receives on the thread it chooses,
 * everyone sees one order, and a steady frame allocates nothing.
 *
 * <p>Declare a {@link io.tickbus.Topic}, create a {@link io.tickbus.Bus}, subscribe through an {@link io.tickbus.Inbox}
 * or a {@link io.tickbus.Worker}, and post.
 *
 * <p>Everywhere in this package a null argument throws {@link java.lang.NullPointerException}, another bad argument
 * {@link java.lang.IllegalArgumentException}, and the use of something spent or closed
 * {@link java.lang.IllegalStateException}. None of them harms the bus. A timeout of 0 or less has already run out.
 *
 * <h2>What allocates</h2>
 *
 * <p>In a steady game, posting, draining, dispatching, retaining, timers and tracing allocate nothing. These do:
 *
 * <ul>
 *   <li>Subscribing, closing and {@code setEnabled}, and a topic's 16th message after a {@code subscribeAll} has come
 *       or gone.
 *   <li>{@code copy()}, {@code stats()} and the other calls that return copies.
 *   <li>Exceptions, abandoned drafts, and a post that waits behind another that waits.
 *   <li>A message that a paused scope keeps, and those behind it.
 *   <li>First uses: a thread's first post, a bus's first topic batch, an event class's first use, a new retained key, a generated class and, when
 *       profiling, a topic's first message.
 *   <li>Growth of the ring, and any new peak of timers, of nested drafts, of dispatches past eight levels, or of an
 *       {@code only} inbox's backlog, with the retained values that it has yet to pass.
 * </ul>
 *
 * <p>The bus lets go of a posted object once every inbox is past it, unless the message is retained or a {@linkplain
 * io.tickbus.Scope#pause paused scope} may need it. With no inbox open, an object that was posted behind another
 * thread's unfinished post may stay for a lap of the ring.
 *
 * <h2>Who can wait for whom</h2>
 *
 * <p>A post claims a slot of the ring by compare-and-set, and handlers are found with no lock. But the bus is not
 * wait-free. Its <em>tail</em>, which gives used slots back to the posters, is a lock, and a drain ends by taking it if
 * it is free. A thread that is descheduled, or stopped in a debugger, at one of these moments delays others:
 *
 * <dl>
 *   <dt>Between claiming a slot and publishing it
 *   <dd>Later messages wait. So does {@code drain()}, while {@code drainFor} does not wait past its time.
 *   <dt>While it holds the tail
 *   <dd>Posts wait once they have used up the ring. So do opening and closing an inbox, {@code only} inboxes and those
 *       after them, and reading retained values.
 *   <dt>While it holds the tail of an {@code only} inbox, as that inbox's drain does for a few instructions
 *   <dd>Whoever next copies messages for that inbox waits once its ring of 1,024 is used up, and holds the bus's tail
 *       meanwhile.
 *   <dt>While it grows or closes the bus, which takes a lock
 *   <dd>Posts that find that ring full wait, and so do drains during a few instructions.
 * </dl>
 *
 * <p>Behind a stalled poster or the bus's tail, {@code tryPost()} gives up after 100 ms. A timed one, {@code drainFor},
 * {@code flush} and {@code settle} give up at their timeouts.
 *
 * <p>Subscribing takes a lock of its inbox. A drain takes that lock only while a paused scope keeps messages, to catch
 * up on retained values, to pass the start of a from-now scope, and once for a topic after a {@code subscribeAll} has
 * come or gone. A timeline has a lock of its own.
 *
 * <h2>How the work grows</h2>
 *
 * <p>The steps that a message, a subscription or a close takes do not grow with what else is there, apart from a
 * logarithm for timers, for the handlers of one topic, and for inboxes. The time still grows as the data outgrows the
 * caches. There are three exceptions:
 *
 * <ul>
 *   <li>Opening or closing an inbox costs a step for each other one.
 *   <li>A resume whose handlers subscribe costs a step for each message remembered since.
 *   <li>{@code drainFor} copies all the values of one {@code subscribeRetained} before it looks at the clock.
 * </ul>
 */
@NullMarked
package io.tickbus;

import org.jspecify.annotations.NullMarked;
