/** Measuring, shared by the examples. */
@NullMarked
package io.tickbus.examples.meter;

import org.jspecify.annotations.NullMarked;
