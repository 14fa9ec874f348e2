/**
 * Turns what a tracing bus remembers into Chrome's trace JSON.
 *
 * <p>A drain, the handling of a message and a post are each a slice on their thread's track, and a viewer nests slices by
 * their times. An arrow is two events with one ID, which the viewer ties to the slices that they lie in. For example, a
 * hit that two inboxes take is one slice "posted hit", two slices "hit", and two arrows.
 */
@NullMarked
package io.tickbus.record.internal.trace;

import org.jspecify.annotations.NullMarked;
