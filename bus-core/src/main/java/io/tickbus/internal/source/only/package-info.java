/**
 * {@code only}: an inbox that takes some topics, and holds no slot of the bus's ring however slow it is.
 *
 * <p>Such an inbox reads a {@code Siding}, a queue of its own. {@code Sidings} follows the bus's tail, and copies each
 * published message to the sidings that take its topic; that is called sorting. A post is refused when the siding of
 * its topic is full, so while there is a siding, posters ask {@code Sidings} first.
 *
 * <p>For example, a saver takes only "save". Of the bus's messages 0 to 99, numbers 12 and 80 are saves. They are
 * messages 0 and 1 of its siding, which remembers 12 and 80 for whoever needs the bus's order.
 */
@NullMarked
package io.tickbus.internal.source.only;

import org.jspecify.annotations.NullMarked;
