package io.tickbus.harness;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects what the bus logs, which {@code System.Logger} hands to {@code java.util.logging} by default. */
public final class CapturedLog extends java.util.logging.Handler implements AutoCloseable {
    public final List<LogRecord> records = new CopyOnWriteArrayList<>();

    private final Logger logger = Logger.getLogger("io.tickbus");
    private final boolean usedParent = logger.getUseParentHandlers();

    public CapturedLog() {
        logger.setUseParentHandlers(false);
        logger.addHandler(this);
    }

    @Override
    public void publish(LogRecord entry) {
        records.add(entry);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
        logger.setUseParentHandlers(usedParent);
    }
}
