/** The arena's libGDX front end. */
@NullMarked
package io.tickbus.examples.arena.window;

import org.jspecify.annotations.NullMarked;
