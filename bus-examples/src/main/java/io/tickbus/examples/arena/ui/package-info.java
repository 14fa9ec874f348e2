/** What the arena makes of keys, clicks and typed text. Nothing here needs a display. */
@NullMarked
package io.tickbus.examples.arena.ui;

import org.jspecify.annotations.NullMarked;
