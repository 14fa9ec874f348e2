/** Messages as bytes, for files and for the bridge. docs/format.md gives the layout. Nothing here is thread-safe. */
@NullMarked
package io.tickbus.record.internal.rows;

import org.jspecify.annotations.NullMarked;
