/** One run of the arena, with or without a window: played, recorded, replayed, served or watched. */
@NullMarked
package io.tickbus.examples.arena.session;

import org.jspecify.annotations.NullMarked;
