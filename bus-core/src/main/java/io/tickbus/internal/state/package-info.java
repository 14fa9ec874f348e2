/**
 * Retained values: for each topic and target, the last message that was posted with {@code retain()}.
 *
 * <p>A post only marks its message. {@code Retention} follows the tail and notes the marked ones in the bus's order.
 * Inboxes go at their own pace, so each may ask for the values as of its own place. A value that is replaced is
 * therefore kept, with the sequences for which it held, until the tail and every {@code Bookmark} have passed its
 * successor. {@code RetainedValues} is the way in, and holds the tail while it looks.
 *
 * <p>For example, health is retained as 100 at sequence 3 and as 60 at sequence 9. An inbox at sequence 5 that
 * subscribes gets 100 now, and 60 as an ordinary message when it reaches 9.
 */
@NullMarked
package io.tickbus.internal.state;

import org.jspecify.annotations.NullMarked;
