package io.tickbus;

import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;

/** Logs one worker's failures, but so few that a handler which always throws cannot fill a disk. */
final class ErrorLog {
    private static final int ALWAYS_LOGGED = 10;
    private static final long INTERVAL_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final String worker;
    private long failures;
    private long lastLogged;

    ErrorLog(String worker) {
        this.worker = worker;
    }

    void report(Throwable failure) {
        long now = System.nanoTime();
        if (++failures > ALWAYS_LOGGED && now - lastLogged < INTERVAL_NANOS) {
            return;
        }
        lastLogged = now;
        try {
            String line = "failure " + failures + " of worker " + Text.quote(worker) + ": "
                    + (failure instanceof HandlerException ? failure.getMessage() : Text.of(failure))
                    + (failures < ALWAYS_LOGGED ? "" : " (now logging one a minute; use onError to see them all)");
            System.getLogger("io.tickbus").log(Level.ERROR, line, failure);
        } catch (Throwable brokenLogger) {
            // There is nowhere left to report to, and the worker must carry on.
        }
    }
}
