package io.tickbus;

/** What the bus tells Flight Recorder. This base tells nobody, and serves on a runtime without {@code jdk.jfr}. */
class Flight {
    static final Flight RECORDER = load();

    private static Flight load() {
        try {
            return JfrFlight.create();
        } catch (LinkageError noJfr) {
            return new Flight();
        }
    }

    void growth(int ringSize) {}

    void busFull(String explanation) {}

    void handlerError(HandlerException failure) {}

    DrainWatch newDrainWatch() {
        return new DrainWatch();
    }

    /** Times the drains of one inbox. */
    static class DrainWatch {
        void begin() {}

        void end(String inbox, int taken) {}
    }
}
