/** Runs the workloads in alternating rounds, and turns JMH's JSON into tables and charts. */
@NullMarked
package io.tickbus.bench.suite;

import org.jspecify.annotations.NullMarked;
