/** The {@code tickbus.jar} command, which reads recordings with no class of the game's. */
@NullMarked
package io.tickbus.record.internal.command;

import org.jspecify.annotations.NullMarked;
