/** Who gets a message, and how its handlers are called. Start at {@link io.tickbus.internal.route.Dispatcher}. */
@NullMarked
package io.tickbus.internal.route;

import org.jspecify.annotations.NullMarked;
