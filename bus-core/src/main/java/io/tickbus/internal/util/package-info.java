/** Argument checks, safe text, and the one policy for waiting. */
@NullMarked
package io.tickbus.internal.util;

import org.jspecify.annotations.NullMarked;
