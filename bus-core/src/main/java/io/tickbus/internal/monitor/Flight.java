package io.tickbus.internal.monitor;

import io.tickbus.HandlerException;

/** What the bus tells Flight Recorder. This base tells nobody, and serves on a runtime without {@code jdk.jfr}. */
public class Flight {
    public static final Flight RECORDER = load();

    private static Flight load() {
        try {
            return JfrFlight.create();
        } catch (LinkageError noJfr) {
            return new Flight();
        }
    }

    public void growth(int ringSize) {}

    public void busFull(String explanation) {}

    public void handlerError(HandlerException failure) {}

    public DrainWatch newDrainWatch() {
        return new DrainWatch();
    }

    /** Times the drains of one inbox. */
    public static class DrainWatch {
        public void begin() {}

        public void end(String inbox, int taken) {}
    }
}
