/**
 * The turns that watch an inbox's messages and change nothing: the profile, and the tap of a recorder or a bridge.
 *
 * <p>They are also the smallest examples of a feature that looks at each message. For example, {@code Profiler} asks to be
 * shown every subscriber, reads the clock before the first and again at the message's end, and adds that to the topic.
 *
 * <p>A turn says how much it wants to see, and one that wants nothing costs nothing. Asking about each subscriber sends
 * the inbox the careful way, while {@code Interest.MESSAGES} is enough to see each message. A setting reaches a turn
 * from {@code Bus.Builder} through {@code BusContext}.
 */
@NullMarked
package io.tickbus.internal.watch;

import org.jspecify.annotations.NullMarked;
