/** Two processes: bus to bus over a bridge, beside raw Aeron. */
@NullMarked
package io.tickbus.bench.bridge;

import org.jspecify.annotations.NullMarked;
