/**
 * The turns that watch an inbox's messages and change nothing: the profile, and the tap of a recorder or a bridge.
 *
 * <p>They are also the smallest examples of a feature that looks at each message. For example, {@code Profiler} asks to be
 * shown every subscriber, reads the clock before the first and again at the message's end, and adds that to the topic.
 */
@NullMarked
package io.tickbus.internal.watch;

import org.jspecify.annotations.NullMarked;
