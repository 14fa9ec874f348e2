/** Counters, reports, the log, and Flight Recorder events. */
@NullMarked
package io.tickbus.internal.monitor;

import org.jspecify.annotations.NullMarked;
