/** The workloads in which one thread posts and receives. */
@NullMarked
package io.tickbus.bench.onethread;

import org.jspecify.annotations.NullMarked;
