/** The timers under a timeline, in deadline order. Nothing here is thread-safe. */
@NullMarked
package io.tickbus.internal.timer;

import org.jspecify.annotations.NullMarked;
