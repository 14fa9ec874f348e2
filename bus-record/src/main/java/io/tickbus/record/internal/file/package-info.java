/** Recordings and snapshots as blocks of entries. docs/format.md gives the layout. */
@NullMarked
package io.tickbus.record.internal.file;

import org.jspecify.annotations.NullMarked;
