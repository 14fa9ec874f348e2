/** The arena's game logic. It prints nothing and draws nothing. */
@NullMarked
package io.tickbus.examples.arena.game;

import org.jspecify.annotations.NullMarked;
