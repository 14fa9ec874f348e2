/** The game's objects as bytes. It knows nothing of topics or rows, and no other module sees it. */
@NullMarked
package io.tickbus.record.internal.codec;

import org.jspecify.annotations.NullMarked;
