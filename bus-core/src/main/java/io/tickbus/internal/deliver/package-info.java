/**
 * Takes a message to its handlers. Only the thread that drains comes here.
 *
 * <p>There is a fast way and a careful one. On the fast way, the {@code BatchHandler} hands each run of like messages to
 * its topic's {@code Runner}, which goes down a ready {@code CallList}. On the careful way, a {@code RosterMerge} finds
 * the subscribers one by one, and asks about each. The {@code Plan} decides between them, once for each change of the
 * inbox. It may also choose the call lists with a look at each message first, for turns that only watch, or send only
 * some topics the careful way. The fast way hands a message over, after the last handler called, as soon as a handler
 * throws or the inbox changes.
 *
 * <p>A feature that looks at each message, or has a say in who gets it, is a {@code Turn}. That is the only seam here, and
 * nothing in this package knows what the turns are for. For example, when a handler pauses a scope, the version of the
 * routes moves and the plan is made again. The turn that keeps messages now wants to be asked, so the rest of that
 * message goes the careful way, as do the later ones that the scope wants.
 */
@NullMarked
package io.tickbus.internal.deliver;

import org.jspecify.annotations.NullMarked;
