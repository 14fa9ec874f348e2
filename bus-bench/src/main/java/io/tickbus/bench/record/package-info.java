/** What recording a game costs, and playing the recording back. */
@NullMarked
package io.tickbus.bench.record;

import org.jspecify.annotations.NullMarked;
