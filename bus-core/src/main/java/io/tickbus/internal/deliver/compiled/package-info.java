/**
 * Helps the JIT inline a busy topic's handlers. Everything works with this package gone, only more slowly.
 *
 * <p>The JIT inlines a call only where it has met one or two classes, and the plain runner's loop meets every handler of
 * the game. So a busy topic gets a hidden copy of {@code UnrolledRunner}, in which each handler has a call site to
 * itself. {@code CallSites} does the same for the call of the runner. For example, after 512 messages a topic with a HUD
 * and an audio handler gets a copy that meets only those two. A topic that is heard only by {@code on} gets a copy of
 * {@code UnrolledValueRunner} instead, and one on a tracing bus a copy of {@code UnrolledWitnessRunner}.
 */
@NullMarked
package io.tickbus.internal.deliver.compiled;

import org.jspecify.annotations.NullMarked;
