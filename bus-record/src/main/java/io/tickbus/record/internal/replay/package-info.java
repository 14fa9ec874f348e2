/** Replay: steers an inbox's drains by the entries of a recording, and compares the game's messages with them. */
@NullMarked
package io.tickbus.record.internal.replay;

import org.jspecify.annotations.NullMarked;
