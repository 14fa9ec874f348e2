/** The arena's command line, and its run without a window. */
@NullMarked
package io.tickbus.examples.arena;

import org.jspecify.annotations.NullMarked;
