package io.tickbus.internal.monitor;

import io.tickbus.HandlerException;
import io.tickbus.Message;
import io.tickbus.internal.util.Maps;
import io.tickbus.internal.util.Text;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Logs the failures of one inbox or worker: every distinct one, but so few of each that a handler which always throws
 * cannot fill a disk. Failures are alike if the handler's class, the topic and the class of what was thrown are.
 */
public final class ErrorLog {
    private static final int ALWAYS_LOGGED = 10;
    private static final long INTERVAL_NANOS = TimeUnit.MINUTES.toNanos(1);
    /** Past this many kinds, the rest count as one. */
    private static final int MAX_KINDS = 1024;

    private final String owner;
    /** By name, so that no class is pinned. */
    private final Map<String, Tally> kinds = Maps.sturdy();

    private static final class Tally {
        long failures;
        long lastLogged;
    }

    /** {@code owner} describes the inbox or worker. */
    public ErrorLog(String owner) {
        this.owner = owner;
    }

    /** Never throws. */
    public void report(Throwable failure) {
        try {
            long number = numberIfLogged(kindOf(failure));
            if (number > 0) {
                write(
                        "failure " + number + " of " + owner + ": "
                                + (failure instanceof HandlerException ? failure.getMessage() : Text.of(failure))
                                + (number < ALWAYS_LOGGED
                                        ? ""
                                        : " (now logging one a minute like it; use onError to see them all)"),
                        failure);
            }
        } catch (Throwable brokenLogger) {
            // There is nowhere left to report to, and a worker must carry on.
        }
    }

    private synchronized long numberIfLogged(String kind) {
        Tally tally = kinds.computeIfAbsent(
                kinds.size() < MAX_KINDS || kinds.containsKey(kind) ? kind : "", k -> new Tally());
        long now = System.nanoTime();
        if (++tally.failures > ALWAYS_LOGGED && now - tally.lastLogged < INTERVAL_NANOS) {
            return 0;
        }
        tally.lastLogged = now;
        return tally.failures;
    }

    private static String kindOf(Throwable failure) {
        if (failure instanceof HandlerException failed && failed.getCause() != null) {
            Message<?> message = failed.message();
            return Text.classOf(failed.handler())
                    + ' '
                    + Text.classOf(failed.getCause())
                    + ' '
                    + (message == null ? "" : message.topic().name());
        }
        return Text.classOf(failure);
    }

    /** Logs something that is no failure of a handler. */
    public static void warn(String line) {
        try {
            SystemLog.warning(line);
        } catch (LinkageError noLogger) {
            System.err.println("io.tickbus: " + line);
        }
    }

    @SuppressWarnings("CatchAndPrintStackTrace") // Android sends standard error to its log
    private static void write(String line, Throwable failure) {
        try {
            SystemLog.error(line, failure);
        } catch (LinkageError noLogger) {
            System.err.println("io.tickbus: " + line);
            failure.printStackTrace();
        }
    }
}
