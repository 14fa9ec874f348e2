/** Small programs to learn Tickbus from, and the command line that runs them. */
@NullMarked
package io.tickbus.examples;

import org.jspecify.annotations.NullMarked;
