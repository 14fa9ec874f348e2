package io.tickbus.record.internal.rows;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Bytes are malformed or past a limit, their types clash with this JVM's, or a message cannot be encoded. */
public class CodecException extends IOException {
    private static final long serialVersionUID = 1;

    public CodecException(String message) {
        super(message);
    }

    CodecException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
