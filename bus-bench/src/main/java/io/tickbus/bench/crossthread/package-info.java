/** The workloads in which messages pass from thread to thread. */
@NullMarked
package io.tickbus.bench.crossthread;

import org.jspecify.annotations.NullMarked;
