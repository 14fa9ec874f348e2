/**
 * Mirrors chosen topics between buses in other processes and on other machines, over Aeron. Start at
 * {@link io.tickbus.aeron.Bridge}.
 */
@NullMarked
package io.tickbus.aeron;

import org.jspecify.annotations.NullMarked;
