/**
 * Replay: steers an inbox's drains by the entries of a recording, and compares the game's messages with them.
 *
 * <p>There are two queues: the {@code Script}, which is the file, and the {@code LiveMessages}, which the game posts as
 * it runs again. For each entry, the {@code ReplayTap} either delivers the file's message, if it is an input, or takes
 * the next live one and checks that it is the same. Live inputs are dropped. Say the file has a key and then a hit: the
 * key is delivered from the file, its handler posts a hit, and that is compared and delivered. After a difference, a
 * replay that keeps playing goes on in the same way, but compares nothing and waits for nothing.
 *
 * <p>To start from a checkpoint, a {@code Resumption} has the game load it, and empties the inbox. The messages that
 * were waiting at the checkpoint will not be posted again, so they come from the file, as inputs do.
 */
@NullMarked
package io.tickbus.record.internal.replay;

import org.jspecify.annotations.NullMarked;
