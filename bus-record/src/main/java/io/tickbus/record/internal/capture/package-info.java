/**
 * Capture: watches an inbox's drains, and turns what they take into the entries of a recording.
 *
 * <p>The engine shows the {@code RecorderTap} each drain, and each message just before its handlers get it. The
 * {@code FrameWriter} encodes that at once, on the same thread, since an object may change later, and appends it to the
 * spool. A drain that takes a key and a hit becomes: the frame begins, a row, a row, the drain returned 2, the frame
 * ends. An object that cannot be stored leaves a gap. Any other failure stops the recording, and never the game.
 *
 * <p>A checkpoint copies no message. It notes the inbox's backlog, and so many of the next messages are then stored in
 * full as they are taken, even by a recorder that otherwise keeps only inputs.
 */
@NullMarked
package io.tickbus.record.internal.capture;

import org.jspecify.annotations.NullMarked;
