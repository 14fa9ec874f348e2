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
 */
@NullMarked
package io.tickbus;

import org.jspecify.annotations.NullMarked;
