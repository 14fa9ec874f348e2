package io.tickbus.record.internal.rows;

import org.jspecify.annotations.Nullable;

/** The game has no object for a stand-in. The bytes are sound, so the reader can go on with the next row. */
public final class Unresolved extends CodecException {
    private static final long serialVersionUID = 1;

    Unresolved(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
