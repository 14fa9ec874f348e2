package io.tickbus.internal.monitor;

import io.tickbus.internal.util.NotOnAndroid;
import java.lang.System.Logger.Level;

/** The logger {@code io.tickbus}. It is a class apart because Android has no {@link System.Logger}. */
@NotOnAndroid
final class SystemLog {
    private SystemLog() {}

    /** Throws {@link LinkageError} on a runtime without {@link System.Logger}. */
    static void error(String line, Throwable failure) {
        System.getLogger("io.tickbus").log(Level.ERROR, line, failure);
    }

    /** Likewise. */
    static void warning(String line) {
        System.getLogger("io.tickbus").log(Level.WARNING, line);
    }
}
