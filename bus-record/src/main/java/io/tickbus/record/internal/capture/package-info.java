/** Capture: watches an inbox's drains, and turns what they take into the entries of a recording. */
@NullMarked
package io.tickbus.record.internal.capture;

import org.jspecify.annotations.NullMarked;
